import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Queue from "effect/Queue"
import type * as Scope from "effect/Scope"
import * as Semaphore from "effect/Semaphore"
import { Catalog } from "../catalog/Catalog.js"
import type { Operation, Prepared } from "../config/write/commit.js"
import { literalCredentials } from "../config/secrets/masking.js"
import { revisionOf } from "../config/parse.js"
import type { Diagnostic } from "../model/diagnostic.js"
import { type ConfigError, fileError, messageOf, ReadOnly, type WriteError } from "../model/errors.js"
import { Events } from "../model/EventBus.js"
import type { Plan } from "../model/events.js"
import { sameValue } from "../model/json.js"
import { quote } from "../model/suggest.js"
import { currentTime } from "../model/Time.js"
import { ConfigSource } from "../plugin/ConfigSource.js"
import type { Registry } from "../plugin/Registry.js"
import { Fleet } from "../service/Fleet.js"
import { Logins } from "../service/Logins.js"
import { type Loaded, type LoaderOptions, makeLoader } from "./Loader.js"
import { carryOver, plan } from "./plan.js"

export interface Revisions {
  readonly acceptedRevision: string
  readonly attemptedRevision: string
  readonly acceptedAt: number
  readonly diagnostics: ReadonlyArray<Diagnostic>
}

export interface ReconcilerOptions extends LoaderOptions {
  readonly watch: boolean
  /** The source is no file, so a literal credential in it is no mistake. */
  readonly inMemory: boolean
}

export interface ReconcilerService {
  /** One pass. It never waits for a server, and a config that it rejects is reported in `revisions`. */
  readonly reconcile: Effect.Effect<Plan>
  /** Edits the source and then runs the ordinary pass. */
  readonly write: (operation: Operation) => Effect.Effect<Prepared | undefined, WriteError>
  readonly revisions: () => Revisions
  /** The documents that are being served. */
  readonly accepted: () => Loaded
  /** Why the config cannot be written, if that is so. */
  readonly readOnly: () => string | undefined
  /** There is no config, and this store can never write one. */
  readonly lacksConfig: () => boolean
}

/** Keeps what runs equal to what the source says. */
export class Reconciler extends Context.Service<Reconciler, ReconcilerService>()("mcpstore/Reconciler") {}

const noChange: Plan = { services: [], agents: [], settings: [] }

export const makeReconciler = Effect.fnUntraced(function* (
  options: ReconcilerOptions,
): Effect.fn.Return<
  ReconcilerService,
  ConfigError,
  ConfigSource | Registry | Catalog | Events | Fleet | Logins | Scope.Scope
> {
  const [source, catalog, events, fleet, logins] = [
    yield* ConfigSource,
    yield* Catalog,
    yield* Events,
    yield* Fleet,
    yield* Logins,
  ]
  const { wall } = yield* currentTime
  const requests = yield* Queue.dropping<void>(1)
  const requestPass = (): void => void Queue.offerUnsafe(requests, undefined)
  // A pass must not see our own commit half done.
  const turn = Semaphore.makeUnsafe(1)
  const loader = yield* makeLoader(options, requestPass)
  if (options.watch) yield* source.watch(requestPass)

  let accepted = yield* loader.first
  let revisions: Revisions

  const accept = (loaded: Loaded): Plan => {
    const running = catalog.desired()
    const desired = carryOver(running, loaded.desired)
    const changes = plan(running, desired)
    const { revision, diagnostics } = desired
    accepted = loaded
    revisions = { acceptedRevision: revision, attemptedRevision: revision, acceptedAt: wall(), diagnostics }
    catalog.setDesired(desired)
    events.emit({ type: "configAccepted", revision, plan: changes, diagnostics })
    logins.follow(running, desired, loaded.documents.main.text !== undefined && !options.inMemory)
    fleet.apply(changes, desired)
    return changes
  }
  accept(accepted)

  const reject = (revision: string, { diagnostics }: ConfigError): Plan => {
    if (revision === revisions.attemptedRevision && sameValue(diagnostics, revisions.diagnostics)) return noChange
    revisions = { ...revisions, attemptedRevision: revision, diagnostics }
    events.emit({ type: "configRejected", revision, diagnostics })
    return noChange
  }

  const pass = Effect.suspend(() => {
    let revision = "unreadable"
    return loader.read.pipe(
      Effect.flatMap((documents) => {
        revision = revisionOf(documents)
        return loader.load(documents)
      }),
      Effect.catchDefect((defect) => fileError(source.name, `It could not be loaded: ${messageOf(defect)}`)),
      Effect.match({
        onFailure: (error) => reject(revision, error),
        onSuccess: (loaded) =>
          loaded === accepted && revisions.diagnostics === loaded.desired.diagnostics ? noChange : accept(loaded),
      }),
    )
  })
  const reconcile = turn.withPermit(pass)
  yield* Effect.forkScoped(Effect.forever(Effect.andThen(Queue.take(requests), reconcile)))

  const warnOfCredentials = ({ before, after }: Prepared): void => {
    for (const { name, definition } of after.services.values()) {
      if (sameValue(definition, before.services.get(name)?.definition)) continue
      for (const place of literalCredentials(definition)) {
        events.warn(
          `Service ${quote(name)}: ${place} is a credential in plain text. Use \${NAME} to keep it out of git.`,
          name,
        )
      }
    }
  }

  let { readOnly } = options
  yield* Effect.addFinalizer(() =>
    Effect.sync(() => {
      readOnly = "The store is closed."
    }),
  )

  const commit = Effect.fnUntraced(function* (operation: Operation) {
    const prepared = yield* loader.commit(operation)
    if (prepared && !options.inMemory) warnOfCredentials(prepared)
    yield* pass
    return prepared
  }, turn.withPermit)

  return {
    reconcile,
    write: (operation) =>
      Effect.suspend(() => (readOnly === undefined ? commit(operation) : new ReadOnly({ message: readOnly }))),
    revisions: () => revisions,
    accepted: () => accepted,
    readOnly: () => readOnly,
    lacksConfig: () => options.readOnly !== undefined && accepted.documents.main.text === undefined,
  }
})
