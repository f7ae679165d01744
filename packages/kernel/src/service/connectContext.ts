import * as Effect from "effect/Effect"
import type { Launch, Route } from "../config/Desired.js"
import type { Credentials, TransportContext } from "../plugin/Transport.js"
import type { Surroundings } from "../protocol/Connection.js"
import type { Host } from "../runtime/Host.js"
import { aboutOf, type Instance } from "./Instance.js"
import { makeServerOutput, type ServerOutput } from "../protocol/ServerOutput.js"
import { credentialsKey } from "../sources/stateKeys.js"

const credentialsFor = ({ state, tenant }: Host, service: string): Credentials => {
  const key = credentialsKey(tenant, service)
  return {
    read: () => Effect.runPromise(state.read("credentials", key)),
    write: (text) => Effect.runPromise(state.write("credentials", key, text)),
    exclusively: (work) =>
      Effect.runPromise(
        Effect.scoped(
          Effect.andThen(state.lock(key), Effect.tryPromise({ try: () => work(), catch: (error) => error })),
        ),
      ),
  }
}

const contextFor = (
  { host, key: service }: Instance,
  launch: Launch,
  route: Route,
  output: ServerOutput,
): TransportContext => {
  const { auth, tenant } = host
  const whose = tenant === undefined ? { service } : { service, tenant }
  const askHost: TransportContext["auth"] = async (request) => {
    const headers = await auth?.({ ...whose, ...request })
    for (const value of Object.values(headers ?? {})) output.conceal(value)
    return headers
  }
  return {
    ...whose,
    ...(auth && { auth: askHost }),
    baseDir: launch.baseDir,
    inferred: route.inferred,
    privateNetwork: launch.privateNetwork,
    credentials: credentialsFor(host, service),
    log: output.log,
    conceal: output.conceal,
  }
}

/** What one attempt to connect needs from its instance. */
export const surroundingsOf = (instance: Instance, launch: Launch, route: Route): Surroundings => {
  const { now, emit, inputs, relay } = instance.host
  const output = makeServerOutput(launch.secrets, now, (source, level, message) =>
    emit({ type: "serverLog", ...aboutOf(instance), source, level, message }),
  )
  return {
    context: contextFor(instance, launch, route, output),
    output,
    signal: instance.signal,
    now,
    inputs,
    relay,
    onResourceUpdated: (uri) => instance.watchers.get(uri)?.forEach((watcher) => queueMicrotask(watcher)),
  }
}

/** Who is logged in to the service, if its transport has logins and anyone is. */
export const loginIdentity = (instance: Instance, launch: Launch): Effect.Effect<string | undefined> =>
  Effect.forEach(launch.routes, (route) =>
    route.transport.login
      ? route.transport.login.identity(route.options, surroundingsOf(instance, launch, route).context)
      : Effect.undefined,
  ).pipe(
    Effect.map((identities) => (identities.some((identity) => identity !== undefined) ? identities.join() : undefined)),
    Effect.catchDefect(() => Effect.undefined),
  )
