import * as Effect from "effect/Effect"
import * as Queue from "effect/Queue"
import type * as Scope from "effect/Scope"
import * as Semaphore from "effect/Semaphore"
import type { Operation, Prepared } from "../config/write/commit.js"
import { literalCredentials } from "../config/secrets/masking.js"
import { revisionOf } from "../config/parse.js"
import type { Diagnostic } from "../model/diagnostic.js"
import { type ConfigError, fileError, messageOf, type WriteError } from "../model/errors.js"
import type { Plan } from "../model/events.js"
import { sameValue } from "../model/json.js"
import { quote } from "../model/suggest.js"
import { ConfigSource } from "../plugin/ConfigSource.js"
import type { Registry } from "../plugin/Registry.js"
import type { Fleet } from "../service/Fleet.js"
import type { Host } from "../runtime/Host.js"
import { type Loaded, type LoaderOptions, makeLoader } from "./Loader.js"
import { carryOver, plan } from "./plan.js"

export interface Revisions {
  readonly acceptedRevision: string
  readonly attemptedRevision: string
  readonly acceptedAt: number
  readonly diagnostics: ReadonlyArray<Diagnostic>
}

/** Keeps what runs equal to what the source says. */
export interface Reconciler {
  /** One pass. It never waits for a server, and a config that it rejects is reported in `revisions`. */
  readonly reconcile: Effect.Effect<Plan>
  /** Edits the source and then runs the ordinary pass. */
  readonly write: (operation: Operation) => Effect.Effect<Prepared | undefined, WriteError>
  readonly revisions: () => Revisions
  /** The documents that are being served. */
  readonly accepted: () => Loaded
}

const noChange: Plan = { services: [], agents: [], settings: [] }

export const makeReconciler = Effect.fnUntraced(function* (
  host: Host,
  fleet: Fleet,
  options: LoaderOptions & { readonly watch: boolean; readonly inMemory: boolean },
): Effect.fn.Return<Reconciler, ConfigError, ConfigSource | Registry | Scope.Scope> {
  const source = yield* ConfigSource
  const wakeUp = yield* Queue.dropping<void>(1)
  const wake = (): void => void Queue.offerUnsafe(wakeUp, undefined)
  // A pass must not see our own commit half done.
  const turn = Semaphore.makeUnsafe(1)
  const loader = yield* makeLoader(options, wake)
  if (options.watch) yield* source.watch(wake)

  let accepted = yield* loader.first
  let revisions: Revisions

  const accept = (loaded: Loaded): Plan => {
    const running = host.catalog.desired()
    const desired = carryOver(running, loaded.desired)
    const changes = plan(running, desired)
    const { revision, diagnostics } = desired
    accepted = loaded
    revisions = { acceptedRevision: revision, attemptedRevision: revision, acceptedAt: host.now(), diagnostics }
    host.catalog.setDesired(desired)
    host.emit({ type: "configAccepted", revision, plan: changes, diagnostics })
    fleet.apply(changes, desired)
    host.signal.notify()
    return changes
  }
  accept(accepted)

  const reject = (revision: string, { diagnostics }: ConfigError): Plan => {
    if (revision === revisions.attemptedRevision && sameValue(diagnostics, revisions.diagnostics)) return noChange
    revisions = { ...revisions, attemptedRevision: revision, diagnostics }
    host.emit({ type: "configRejected", revision, diagnostics })
    return noChange
  }

  const pass = Effect.suspend(() => {
    let revision = "unreadable"
    return loader.read.pipe(
      Effect.flatMap((documents) => ((revision = revisionOf(documents)), loader.load(documents))),
      Effect.catchDefect((defect) => fileError(source.name, `It could not be loaded: ${messageOf(defect)}`)),
      Effect.match({
        onFailure: (error) => reject(revision, error),
        onSuccess: (loaded) =>
          loaded === accepted && revisions.diagnostics === loaded.desired.diagnostics ? noChange : accept(loaded),
      }),
    )
  })
  const reconcile = turn.withPermit(pass)
  yield* Effect.forkScoped(Effect.forever(Effect.andThen(Queue.take(wakeUp), reconcile)))

  const warnOfCredentials = ({ before, after }: Prepared): void => {
    for (const { name, definition } of after.services.values()) {
      if (sameValue(definition, before.services.get(name)?.definition)) continue
      for (const place of literalCredentials(definition)) {
        host.warn(
          `Service ${quote(name)}: ${place} is a credential in plain text. Use \${NAME} to keep it out of git.`,
          name,
        )
      }
    }
  }

  const write = Effect.fnUntraced(function* (operation: Operation) {
    const prepared = yield* loader.commit(operation)
    if (prepared && !options.inMemory) warnOfCredentials(prepared)
    yield* pass
    return prepared
  }, turn.withPermit)

  return { reconcile, write, revisions: () => revisions, accepted: () => accepted }
})
