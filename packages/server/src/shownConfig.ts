import type { Config } from "@mcpstore/dashboard/api"
import {
  canonicalText,
  type ConfigError,
  entriesOf,
  invalidInput,
  isList,
  isPlainObject,
  mapStrings,
  MASK,
  masked,
  own,
  type PlainObject,
  quote,
  sameValue,
  unmasked,
  type valuesOf,
  withKey,
} from "@mcpstore/kernel"
import * as Effect from "effect/Effect"

type Values = ReturnType<typeof valuesOf>

const mapValues = (map: unknown, change: (value: unknown, key: string) => unknown): PlainObject =>
  Object.fromEntries(entriesOf(map).map(([key, value]) => [key, change(value, key)]))

/** Masks each map as if it were a definition, so that `env` and `headers` are hidden however deep they sit. */
const hidden = (value: unknown): unknown => {
  if (isList(value)) return value.map(hidden)
  return isPlainObject(value) ? masked(mapValues(value, hidden)) : own(masked({ value }), "value")
}

/** A webhook's address is its credential, so it is masked as a secret is. */
const hiddenSettings = (settings: unknown): PlainObject =>
  mapValues(settings, (section, key) =>
    mapStrings(own(hidden({ [key]: section }), key), (text, path) =>
      key === "alerts" && path[0] === "webhook" ? String(masked({ secret: text }).secret) : text,
    ),
  )

const hiddenDefinition = (entry: unknown): unknown => (isPlainObject(entry) ? masked(entry) : hidden(entry))

/** A client of the Python MCPStore holds copies of definitions. Any other holds only names. */
const hiddenClients = (clients: PlainObject): PlainObject =>
  mapValues(clients, (client) => {
    const copies = own(client, "mcpServers")
    return isPlainObject(copies) ? withKey(client, "mcpServers", mapValues(copies, hiddenDefinition)) : client
  })

/** The documents as they are written, with their literal secrets masked. */
export const shown = ({ main, clients, agents }: Values): Config => ({
  mcpServers: mapValues(main.mcpServers, hiddenDefinition),
  mcpstore: hiddenSettings(main.mcpstore),
  clients: hiddenClients(clients),
  agents,
})

/**
 * Puts the secrets back into settings. A unit, which is an item of a list or a key of a section, keeps its secrets
 * only if it comes back exactly as it was shown. Going by position would hand one agent's token to the next.
 */
const restored = (
  incoming: unknown,
  before: { readonly real: unknown; readonly shown: unknown },
  path: ReadonlyArray<string>,
): Effect.Effect<unknown, ConfigError> => {
  const hasMask = (value: unknown): boolean => canonicalText(value).includes(MASK)
  const refusal = invalidInput(
    `${path.join(".")} has a mask in an entry that was changed, or that cannot be told from another. Give the value again.`,
  )
  if (!hasMask(incoming)) return Effect.succeed(incoming)
  if (sameValue(incoming, before.shown)) return Effect.succeed(before.real)
  if (isList(incoming) && isList(before.shown)) {
    const [now, then] = [incoming.map(canonicalText), before.shown.map(canonicalText)]
    const placesOf = (texts: ReadonlyArray<string>): Map<string, Array<number>> => {
      const places = new Map<string, Array<number>>()
      texts.forEach((text, index) => places.get(text)?.push(index) ?? places.set(text, [index]))
      return places
    }
    const [wanted, known] = [placesOf(now), placesOf(then)]
    if ([...wanted].some(([text, { length }]) => text.includes(MASK) && known.get(text)?.length !== length))
      return refusal
    return Effect.succeed(
      incoming.map((item, index) =>
        hasMask(item) ? own(before.real, known.get(now[index] ?? "")?.shift() ?? -1) : item,
      ),
    )
  }
  if (!isPlainObject(incoming) || path.length > 2) return refusal
  const entries = Effect.forEach(entriesOf(incoming), ([key, value]) =>
    Effect.map(
      restored(value, { real: own(before.real, key), shown: own(before.shown, key) }, [...path, key]),
      (kept) => [key, kept] as const,
    ),
  )
  return Effect.map(entries, Object.fromEntries)
}

/** The documents that a shown config stands for. Keys of the main file that are not shown stay as they are. */
export const written = Effect.fnUntraced(function* (
  config: Config,
  current: Values,
): Effect.fn.Return<Values, ConfigError> {
  const before = shown(current)
  const servers = yield* Effect.forEach(entriesOf(config.mcpServers), ([name, entry]) => {
    const old = own(current.main.mcpServers, name)
    const kept =
      sameValue(entry, own(before.mcpServers, name)) || !isPlainObject(entry)
        ? restored(entry, { real: old, shown: own(before.mcpServers, name) }, ["mcpServers", name])
        : unmasked(entry, isPlainObject(old) ? old : undefined, `Service ${quote(name)}`)
    return Effect.map(kept, (value) => [name, value] as const)
  })

  let { main } = current
  if (!sameValue(config.mcpServers, before.mcpServers)) main = withKey(main, "mcpServers", Object.fromEntries(servers))
  if (config.mcpstore && !sameValue(config.mcpstore, before.mcpstore)) {
    const settings = yield* restored(config.mcpstore, { real: main.mcpstore, shown: before.mcpstore }, ["mcpstore"])
    main = withKey(main, "mcpstore", settings)
  }
  const clients = yield* restored(config.clients, { real: current.clients, shown: before.clients }, ["clients"])
  return { main, clients: isPlainObject(clients) ? clients : current.clients, agents: config.agents ?? current.agents }
})
