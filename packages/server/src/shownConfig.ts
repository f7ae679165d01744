import type { Config } from "@mcpstore/schemas"
import {
  canonicalText,
  type ConfigError,
  type Desired,
  entriesOf,
  invalidInput,
  isList,
  isPlainObject,
  MASK,
  masked,
  maskedClients,
  own,
  quote,
  sameValue,
  unmasked,
  type valuesOf,
  withKey,
} from "@mcpstore/kernel"
import * as Effect from "effect/Effect"

type Values = ReturnType<typeof valuesOf>

/** The documents, and what they ask for. */
interface Side {
  readonly values: Values
  readonly desired: Desired
}

/** Definitions are shown in our own spelling, since only that says where their secrets are. */
export const shown = ({ values: { main, clients, agents }, desired }: Side): Config => ({
  mcpServers: Object.fromEntries([...desired.services].map(([name, { definition }]) => [name, masked(definition)])),
  mcpstore: isPlainObject(main.mcpstore) ? masked(main.mcpstore) : {},
  clients: maskedClients(clients),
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
export const written = Effect.fnUntraced(function* (config: Config, side: Side): Effect.fn.Return<Values, ConfigError> {
  const [current, before] = [side.values, shown(side)]
  const servers = yield* Effect.forEach(entriesOf(config.mcpServers), ([name, entry]) => {
    const old = own(current.main.mcpServers, name)
    if (sameValue(entry, own(before.mcpServers, name))) return Effect.succeed([name, old] as const)
    if (!isPlainObject(entry)) return invalidInput(`Service ${quote(name)}: a definition must be an object.`)
    const restoring = unmasked(entry, side.desired.services.get(name)?.definition, `Service ${quote(name)}`)
    return Effect.map(restoring, (definition) => [name, definition] as const)
  })
  const unseen = entriesOf(current.main.mcpServers).filter(([name]) => !Object.hasOwn(before.mcpServers, name))

  let { main } = current
  if (!sameValue(config.mcpServers, before.mcpServers))
    main = withKey(main, "mcpServers", Object.fromEntries([...unseen, ...servers]))
  if (config.mcpstore && !sameValue(config.mcpstore, before.mcpstore)) {
    const settings = yield* restored(config.mcpstore, { real: main.mcpstore, shown: before.mcpstore }, ["mcpstore"])
    main = withKey(main, "mcpstore", settings)
  }
  const clients = yield* restored(config.clients, { real: current.clients, shown: before.clients }, ["clients"])
  return { main, clients: isPlainObject(clients) ? clients : current.clients, agents: config.agents ?? current.agents }
})
