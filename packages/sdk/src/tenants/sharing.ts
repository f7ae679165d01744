import {
  ApprovalDesk,
  type ApprovalDeskService,
  makeLocalDesk,
  messageOf,
  ServiceUnavailable,
  StateError,
  StateStore,
  type StateStoreService,
  type TenantChange,
  tenantKey,
  TenantNews,
  toPromise,
} from "@mcpstore/kernel"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import { stateWithoutFiles } from "../assemble.js"
import type { Source } from "../options.js"
import { runScoped } from "../Store.js"
import type { TenantsOptions } from "./types.js"

/** What a set of tenants has in common with its replicas. Without a source, that is nothing. */
export interface Sharing {
  readonly state: StateStoreService
  readonly desk: ApprovalDeskService
  /** Never rejects: news that cannot go out now goes later, with a warning. */
  readonly announce: (id: string, kind: TenantChange["kind"]) => Promise<void>
  readonly close: () => Promise<void>
}

export interface SharingHooks {
  readonly heard: (change: TenantChange) => void
  readonly warn: (message: string) => void
}

const open = Effect.fnUntraced(function* (source: Source, local: StateStoreService, { heard }: SharingHooks) {
  const built = yield* Layer.build(source)
  const news = Option.getOrUndefined(Context.getOption(built, TenantNews))
  if (news) yield* news.follow(heard)
  const desk = Option.getOrElse(Context.getOption(built, ApprovalDesk), makeLocalDesk)
  return { news, desk, state: Option.getOrElse(Context.getOption(built, StateStore), () => local) }
})

/** Returns at once. The source is built in the background, and whatever needs it waits for that. */
export const makeSharing = (options: TenantsOptions, hooks: SharingHooks): Sharing => {
  const local = stateWithoutFiles("tenants", options)
  if (!options.source)
    return { state: local, desk: makeLocalDesk(), announce: async () => undefined, close: async () => undefined }

  const opening = runScoped(open(options.source, local, hooks))
  opening.catch((error: unknown) => hooks.warn(`The source cannot be used: ${messageOf(error)}`))
  const opened = Effect.tryPromise({
    try: async () => (await opening).value,
    catch: (error) => new StateError({ message: messageOf(error) }),
  })
  const desk = Effect.mapBoth(opened, {
    onSuccess: (source) => source.desk,
    onFailure: ({ message }) => new ServiceUnavailable({ service: "", message }),
  })

  return {
    state: {
      read: (area, key) => Effect.flatMap(opened, ({ state }) => state.read(area, key)),
      write: (area, key, text) => Effect.flatMap(opened, ({ state }) => state.write(area, key, text)),
      lock: (key) => Effect.flatMap(opened, ({ state }) => state.lock(key)),
      directory: local.directory,
    },
    desk: {
      // With no source to wait in, the request can only expire, or be answered by the host's `onApproval`.
      submit: (request) =>
        Effect.matchEffect(desk, { onSuccess: ({ submit }) => submit(request), onFailure: () => Effect.never }),
      list: Effect.flatMap(desk, ({ list }) => list),
      decide: (id, decision) => Effect.flatMap(desk, ({ decide }) => decide(id, decision)),
    },
    announce: (id, kind) =>
      toPromise(
        Effect.flatMap(opened, ({ news }) => news?.announce({ key: tenantKey(id), kind }) ?? Effect.void),
      ).catch((error: unknown) => hooks.warn(`Other replicas have not yet been told of a change: ${messageOf(error)}`)),
    close: () =>
      opening.then(
        ({ close }) => close(),
        () => undefined,
      ),
  }
}
