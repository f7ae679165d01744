// From what a server lists to its entry in the lock, and back.
import type { Launch } from "../../config/Desired.js"
import { mapStrings, sameValue } from "../../model/json.js"
import type { Lockable, LockEntry } from "../../model/lock.js"
import { emptyListing, type Listing } from "../../model/mcp.js"
import { redactor } from "../../model/secrets.js"
import { normalised } from "./normalise.js"

interface Named {
  readonly name: string
}

/** A shorter folder, such as `/app`, would be found in ordinary text. */
const SHORTEST_FOLDER = 8

/** Makes a definition or a text the same on every machine, and fit for git: no secret, and no folder of the config. */
export type Portable = <A>(value: A) => A

export const portableFor = (launch: Pick<Launch, "secrets" | "baseDir"> | undefined): Portable => {
  const { secrets = [], baseDir = "" } = launch ?? {}
  const redact = redactor(secrets)
  const portable = (text: string): string =>
    baseDir.length < SHORTEST_FOLDER ? redact(text) : redact(text).replaceAll(baseDir, () => "${workspaceFolder}")
  return <A>(value: A): A =>
    mapStrings(value, (text, path) => (path.length === 1 && path[0] === "name" ? text : portable(text))) as A
}

const sorted = <Item extends Named>(items: ReadonlyArray<Item>, portable: Portable): Array<Item> =>
  items.map((item) => normalised(portable(item))).toSorted((a, b) => (a.name < b.name ? -1 : 1))

const asLocked = ({ instructions, tools, prompts }: Lockable, portable: Portable): Lockable => ({
  ...(instructions && { instructions: portable(instructions) }),
  tools: sorted(tools, portable),
  prompts: sorted(prompts, portable),
})

const byName = <Item extends Named>(items: ReadonlyArray<Item>): Map<string, Item> =>
  new Map(items.map((item) => [item.name, item]))

/** The entry of a server that offers `plain` to a client with no capabilities, and `full` to one with all of ours. */
export const entryOf = (plain: Lockable, full: Lockable, portable: Portable): LockEntry => {
  const [base, other] = [asLocked(plain, portable), asLocked(full, portable)]
  if (sameValue(base, other)) return base
  const differing = <Item extends Named>(these: ReadonlyArray<Item>, those: ReadonlyArray<Item>): Array<Item> => {
    const known = byName(those)
    return these.filter((item) => !sameValue(item, known.get(item.name)))
  }
  const lacking = (kind: "tools" | "prompts"): Array<string> => {
    const known = byName<Named>(other[kind])
    return base[kind].flatMap(({ name }) => (known.has(name) ? [] : [name]))
  }
  const interactive = {
    ...(other.instructions !== base.instructions && { instructions: other.instructions ?? "" }),
    tools: differing(other.tools, base.tools),
    prompts: differing(other.prompts, base.prompts),
    without: [...lacking("tools"), ...lacking("prompts")],
  }
  return { ...base, interactive }
}

/** What the entry says that a client of this kind is offered. */
export const offeredIn = (entry: LockEntry, interactive: boolean): Lockable => {
  if (!interactive || !entry.interactive) return entry
  const { instructions = entry.instructions, tools, prompts, without } = entry.interactive
  const merged = <Item extends Named>(base: ReadonlyArray<Item>, more: ReadonlyArray<Item>): Array<Item> => [
    ...byName([...base.filter(({ name }) => !without.includes(name)), ...more]).values(),
  ]
  return { instructions, tools: merged(entry.tools, tools), prompts: merged(entry.prompts, prompts) }
}

/** The lists that stand in for a server's until it has answered. The lock holds no resources. */
export const lockedListing = (entry: LockEntry, interactive: boolean): Listing => {
  const { tools, prompts } = offeredIn(entry, interactive)
  return { ...emptyListing, tools, prompts }
}
