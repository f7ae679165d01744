import * as Effect from "effect/Effect"
import { privateClient, type ServiceDefinition } from "../../model/definition.js"
import {
  type ConfigError,
  Conflict,
  invalidInput,
  NotPermitted,
  ReadOnly,
  type ServiceNotFound,
  type WriteError,
} from "../../model/errors.js"
import {
  entriesOf,
  isData,
  isList,
  isPlainObject,
  nestsDeeperThan,
  own,
  type PlainObject,
  sameValue,
  withKey,
} from "../../model/json.js"
import { limits } from "../../model/limits.js"
import { ownedKeys } from "../../model/naming.js"
import { quote } from "../../model/suggest.js"
import { bindPrivately, checkName, noService, schemaOnly, withoutBelongings, withoutServices } from "./accessEdits.js"
import { canonical, respelled } from "../dialects/canonical.js"
import { type Operation, unmigrated } from "./commit.js"
import type { Desired, DesiredService } from "../Desired.js"
import { unmasked } from "../secrets/masking.js"
import type { Side, Values } from "./stages.js"

export type NamedDefinition = ServiceDefinition & { readonly name: string }

export type ServiceInput =
  | NamedDefinition
  | ReadonlyArray<NamedDefinition>
  | { readonly mcpServers: Readonly<Record<string, ServiceDefinition>> }

/** Maps such as `env` are merged key by key, and `null` removes a key. */
export type ServicePatch = {
  readonly [K in keyof ServiceDefinition]?: K extends "env" | "headers"
    ? Readonly<Record<string, string | null>> | null
    : ServiceDefinition[K] | null
}

type NamedEntry = readonly [name: string, definition: PlainObject]

/** The definitions in what `addService` was given. */
export const entriesIn = (input: unknown): Effect.Effect<ReadonlyArray<NamedEntry>, ConfigError> => {
  const servers = own(input, "mcpServers")
  const pairs = isPlainObject(servers)
    ? entriesOf(servers)
    : (isList(input) ? input : [input]).map((item) => [own(item, "name"), withKey(item, "name", undefined)] as const)
  return Effect.forEach(pairs, ([name, definition]) =>
    Effect.andThen(
      checkName("service name", name),
      Effect.map(asDefinition(definition), (map): NamedEntry => [String(name), map]),
    ),
  )
}

const asDefinition = (definition: unknown): Effect.Effect<PlainObject, ConfigError> => {
  if (!isPlainObject(definition)) return invalidInput("A definition must be an object with a command or a url.")
  if (nestsDeeperThan(definition, limits.configDepth))
    return invalidInput(`A definition may nest ${limits.configDepth} levels at most.`)
  if (isData(definition)) return Effect.succeed(definition)
  return invalidInput(
    "A definition that holds an object or function cannot be saved. Declare it in the services option.",
  )
}

/** The service that `name` means to an agent or the store, if they may change, stop or restart it. */
export const controlled = (
  desired: Desired,
  agent: string | undefined,
  name: string,
): Effect.Effect<DesiredService, ServiceNotFound | NotPermitted> => {
  const names = agent === undefined ? desired.services : (desired.agents.get(agent)?.grants ?? new Map<string, never>())
  const key = agent === undefined ? name : desired.agents.get(agent)?.grants.get(name)?.service
  const service = key === undefined ? undefined : desired.services.get(key)
  if (!service) return Effect.fail(noService(name, names.keys()))
  if (agent === undefined || service.owner === agent) return Effect.succeed(service)
  return Effect.fail(
    new NotPermitted({ message: `${quote(name)} is shared, and an agent can change only what it added.` }),
  )
}

const writable = (service: DesiredService | undefined): Effect.Effect<void, ReadOnly> =>
  service?.declared
    ? Effect.fail(
        new ReadOnly({ message: `${quote(service.name)} is declared in code, so it can be changed only there.` }),
      )
    : Effect.void

/** A definition keeps the owner unless it names one: dropping it by omission would make a private service grantable. */
const keepingOwner = (definition: PlainObject, previous: unknown): PlainObject =>
  withKey(definition, "owner", definition.owner ?? own(previous, "owner"))

const define = Effect.fnUntraced(function* (
  { values, desired }: Side,
  key: string,
  definition: PlainObject,
  owner: string | undefined,
): Effect.fn.Return<Values, ConfigError | NotPermitted> {
  if (owner !== undefined && (definition.owner ?? owner) !== owner) {
    return yield* new NotPermitted({ message: "An agent cannot give a service to another owner." })
  }
  const owned = owner === undefined ? definition : { owner, ...withKey(definition, "owner", undefined) }
  const entry = yield* unmasked(owned, desired.services.get(key)?.definition, `Service ${quote(key)}`)
  return { ...values, main: withKey(values.main, "mcpServers", withKey(values.main.mcpServers, key, entry)) }
})

/** The key for an agent's service: the one that it already has under that name, else the first that is not another's. */
const keyFor = ({ values, desired }: Side, agent: string, local: string): string | undefined => {
  const bound = desired.clients.get(privateClient(agent))?.find(({ name }) => name === local)?.service
  if (bound !== undefined && desired.services.get(bound)?.owner === agent) return bound
  return ownedKeys(local, agent).find((key) => {
    const entry = own(values.main.mcpServers, key)
    return entry === undefined ? !desired.services.has(key) : own(entry, "owner") === agent
  })
}

const addOne = Effect.fnUntraced(function* (
  side: Side,
  agent: string | undefined,
  [name, definition]: NamedEntry,
  replace: boolean,
): Effect.fn.Return<Values, WriteError> {
  const conflict = (what: string): Conflict =>
    new Conflict({ message: `${quote(name)} is already ${what}. Choose another name, or replace it.` })
  const key = agent === undefined ? name : keyFor(side, agent, name)
  if (key === undefined) return yield* conflict("taken")
  yield* writable(side.desired.services.get(key))

  const old = own(side.values.main.mcpServers, key)
  const defined = yield* define(side, key, keepingOwner(definition, old), agent)
  const fresh = own(defined.main.mcpServers, key)
  const known = [isPlainObject(old) && canonical(old).definition, side.desired.services.get(key)?.definition]
  const same = isPlainObject(fresh) && known.some((each) => sameValue(each, canonical(fresh).definition))
  if (old !== undefined && !replace && !same) return yield* conflict("defined differently")
  const values = same && !replace ? side.values : defined
  if (agent === undefined) return values

  const bound = side.desired.clients.get(privateClient(agent))?.find((binding) => binding.name === name)
  if (bound && bound.service !== key && !replace) return yield* conflict("the name of a granted service")
  const written = own(own(values.clients, privateClient(agent)), name)
  return yield* bindPrivately(values, agent, name, bound?.service === key ? (written ?? key) : key)
})

export const addService = (agent: string | undefined, input: unknown, replace: boolean): Operation => ({
  access: agent !== undefined,
  apply: Effect.fnUntraced(function* (side) {
    if (agent !== undefined) yield* checkName("agent id", agent)
    let { values } = side
    for (const entry of yield* entriesIn(input)) values = yield* addOne({ ...side, values }, agent, entry, replace)
    return values
  }),
})

const change = (
  agent: string | undefined,
  name: string,
  next: (previous: unknown, compiled: PlainObject) => unknown,
): Operation => ({
  apply: Effect.fnUntraced(function* (side) {
    const service = yield* controlled(side.desired, agent, name)
    yield* writable(service)
    const definition = yield* asDefinition(next(own(side.values.main.mcpServers, service.name), service.definition))
    return yield* define(side, service.name, definition, agent)
  }),
})

const merged = (previous: unknown, patch: unknown): unknown =>
  isPlainObject(patch)
    ? entriesOf(patch).reduce<PlainObject>(
        (result, [key, value]) =>
          value === undefined ? result : withKey(result, key, merged(own(result, key), value)),
        isPlainObject(previous) ? previous : {},
      )
    : (patch ?? undefined)

export const updateService = (agent: string | undefined, name: string, definition: unknown): Operation =>
  change(agent, name, (previous) => (isPlainObject(definition) ? keepingOwner(definition, previous) : definition))

export const patchService = (agent: string | undefined, name: string, patch: unknown): Operation =>
  change(agent, name, (previous, compiled) =>
    merged(
      isPlainObject(previous)
        ? respelled(
            previous,
            compiled,
            entriesOf(patch).map(([key]) => key),
          )
        : previous,
      patch,
    ),
  )

export const deleteService = (agent: string | undefined, name: string): Operation => ({
  apply: Effect.fnUntraced(function* (side) {
    const service = yield* controlled(side.desired, agent, name)
    yield* writable(service)
    // A copy left behind in a client would come back with the migration.
    const copied = entriesOf(side.values.clients).some(([, client]) => own(own(client, "mcpServers"), service.name))
    if (side.desired.python && copied) return yield* unmigrated()
    return withoutServices(side.values, new Set([service.name]))
  }),
})

export const resetConfig = (agent: string | undefined): Operation => ({
  backup: true,
  access: true,
  apply: ({ values, desired }) =>
    Effect.sync(() => {
      if (agent !== undefined) return withoutBelongings(values, desired, agent)
      return {
        main: withKey(values.main, "mcpServers", {}),
        clients: schemaOnly(values.clients),
        agents: schemaOnly(values.agents),
      }
    }),
})
