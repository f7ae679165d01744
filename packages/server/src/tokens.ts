import { createHmac, randomBytes } from "node:crypto"
import { type CatalogService, own, type StateStoreService, type Token } from "@mcpstore/kernel"
import * as Effect from "effect/Effect"
import { Refusal } from "./problems.js"

export type Holder = { readonly role: "admin" | "viewer" } | { readonly role: "agent"; readonly agent: string }

/** Who, beside the admin, may use a route. `agent` is the agent that the path names. */
export type Access = "admin" | "viewer" | "agent"

export interface Pass {
  readonly holder: Holder
  /** False once an edit has taken the token away. */
  readonly stillValid: () => boolean
}

/** Gives the pass for an `Authorization` header, or throws a 401 or 403. */
export type Admit = (authorization: string | undefined, access: Access, agent: string | undefined) => Pass

export const newToken = (): string => randomBytes(32).toString("base64url")

const permits = (holder: Holder, access: Access, agent: string | undefined): boolean =>
  holder.role === "agent" ? access === "agent" && holder.agent === agent : [access, "admin"].includes(holder.role)

export const makeAdmit = (catalog: CatalogService, adminTokens: ReadonlyArray<string>): Admit => {
  // Only digests under a key that never leaves the process are compared, so timing says nothing about a token.
  const key = randomBytes(32)
  const digestOf = (token: string): string => createHmac("sha256", key).update(token.trim()).digest("base64")
  let index: { readonly from: ReadonlyArray<Token>; readonly holders: Map<string, Array<Holder>> } | undefined

  const holdersOf = (digest: string): ReadonlyArray<Holder> => {
    const { tokens } = catalog.desired().settings
    if (index?.from !== tokens) {
      const holders = new Map<string, Array<Holder>>()
      const add = (token: string, holder: Holder): void => {
        const known = digestOf(token)
        if (!holders.get(known)?.push(holder)) holders.set(known, [holder])
      }
      for (const token of adminTokens) add(token, { role: "admin" })
      for (const { agent, secret } of tokens)
        add(secret, agent === undefined ? { role: "viewer" } : { role: "agent", agent })
      index = { from: tokens, holders }
    }
    return index.holders.get(digest) ?? []
  }

  return (authorization, access, agent) => {
    const digest = digestOf(/^Bearer +(.+)$/i.exec(authorization ?? "")?.[1] ?? "")
    const find = (): Holder | undefined => holdersOf(digest).find((each) => permits(each, access, agent))
    const holder = find()
    if (holder) return { holder, stillValid: () => find()?.role === holder.role }
    if (holdersOf(digest).length > 0) throw new Refusal("Forbidden", "This token does not admit to this route.")
    throw new Refusal("Unauthorized", "Send a valid token as `Authorization: Bearer <token>`.", {
      "www-authenticate": 'Bearer realm="mcpstore"',
    })
  }
}

const TOKEN_KEY = "admin-token"

/** The space's generated admin token. It is kept, so that a dashboard link outlives a restart. */
export const keptToken = (state: StateStoreService, warn: (message: string) => void): Effect.Effect<string> =>
  Effect.gen(function* () {
    yield* state.lock(TOKEN_KEY)
    const text = yield* state.read("credentials", TOKEN_KEY)
    const kept = yield* Effect.orElseSucceed(
      Effect.try(() => own(JSON.parse(text ?? "{}"), "token")),
      () => undefined,
    )
    if (typeof kept === "string" && kept.trim() !== "") return kept
    const token = newToken()
    yield* state.write("credentials", TOKEN_KEY, JSON.stringify({ version: 1, token }))
    return token
  }).pipe(
    Effect.scoped,
    Effect.catch(({ message }) =>
      Effect.sync(() => {
        warn(`The admin token cannot be saved, so it lasts only for this run: ${message}`)
        return newToken()
      }),
    ),
  )
