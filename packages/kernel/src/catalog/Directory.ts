import { AmbiguousTool, ToolNotFound } from "../model/errors.js"
import { assignNames, stemOf } from "../model/naming.js"
import { didYouMean, quote } from "../model/suggest.js"
import type { Staged } from "./stages.js"
import { type VisibleService, signatureOf } from "./VisibleService.js"

interface Named {
  readonly name: string
}

export interface DirectoryEntry<Raw> extends Staged<Raw> {
  readonly name: string
  readonly visible: VisibleService
}

/** The tools, or the prompts, of one view under their names. */
export interface Directory<Raw, Item = Named> {
  /** Those of services that are down are left out here, and can still be found. */
  readonly listed: ReadonlyArray<Item>
  readonly collisions: ReadonlyArray<string>
  /** By listed name, or else by a server's own name. More than one answer means that the name is ambiguous. */
  readonly find: (name: string) => ReadonlyArray<DirectoryEntry<Raw>>
}

interface Section<Raw, Item> extends Omit<Directory<Raw, Item>, "find"> {
  readonly byName: ReadonlyMap<string, DirectoryEntry<Raw>>
}

/** How many ways of seeing one listing are remembered. */
const SECTIONS_KEPT = 64

/** Groups the services whose names could clash: those where one's prefix starts another's. */
const rivalGroups = (services: ReadonlyArray<VisibleService>, maxLength: number): Array<Array<VisibleService>> => {
  const stems = services.map((visible) => ({ visible, stem: stemOf(visible.prefix, maxLength) }))
  const leaders = new Map<VisibleService, string>()
  let leader: string | undefined
  for (const { visible, stem } of stems.toSorted((a, b) => (a.stem < b.stem ? -1 : 1))) {
    if (leader === undefined || !stem.startsWith(leader)) leader = stem
    leaders.set(visible, leader)
  }
  const groups = new Map<unknown, Array<VisibleService>>()
  for (const visible of services) {
    const group = groups.get(leaders.get(visible)) ?? []
    groups.set(leaders.get(visible), group)
    group.push(visible)
  }
  return [...groups.values()]
}

/**
 * Makes directories of one kind of thing. Names are settled within each group of rivals, usually one service, and
 * views share that work: thousands of views cost little, and a change to one service renames no other.
 */
export const directoryMaker = <Raw extends Named, Item>(
  itemsOf: (visible: VisibleService) => ReadonlyArray<Staged<Raw>>,
  present: (entry: DirectoryEntry<Raw>) => Item,
): ((services: ReadonlyArray<VisibleService>, maxLength: number) => Directory<Raw, Item>) => {
  const remembered = new WeakMap<object, Map<string, Section<Raw, Item>>>()

  const makeSection = (services: ReadonlyArray<VisibleService>, maxLength: number): Section<Raw, Item> => {
    const items = services.flatMap((visible) => itemsOf(visible).map((staged) => ({ visible, ...staged })))
    const { names, collisions } = assignNames(
      items.map(({ visible, raw, shown }) => ({
        wanted: visible.prefix + shown.name + visible.suffix,
        identity: JSON.stringify([visible.name, raw.name]),
      })),
      maxLength,
    )
    const entries = items.map((item, index): DirectoryEntry<Raw> => ({
      name: names[index] ?? "",
      ...item,
    }))
    const listed = entries.filter(({ visible }) => visible.listed).map(present)
    return { listed, collisions, byName: new Map(entries.map((entry) => [entry.name, entry])) }
  }

  const sectionOf = (services: ReadonlyArray<VisibleService>, maxLength: number): Section<Raw, Item> => {
    const listing = services.find((visible) => visible.listing)?.listing
    if (!listing) return makeSection([], maxLength)
    const known = remembered.get(listing) ?? new Map<string, Section<Raw, Item>>()
    const signature = signatureOf(services, maxLength)
    const section = known.get(signature) ?? makeSection(services, maxLength)
    if (known.size >= SECTIONS_KEPT) known.clear()
    remembered.set(listing, known.set(signature, section))
    return section
  }

  return (services, maxLength) => {
    const sections = rivalGroups(services, maxLength).map((group) => sectionOf(group, maxLength))
    const find = (name: string): ReadonlyArray<DirectoryEntry<Raw>> => {
      for (const { byName } of sections) {
        const exact = byName.get(name)
        if (exact) return [exact]
      }
      return sections.flatMap(({ byName }) => [...byName.values()].filter(({ shown }) => shown.name === name))
    }
    return {
      // Unlike `flatMap`, this allocates the list once, which counts with thousands of views.
      listed: new Array<Item>().concat(...sections.map(({ listed }) => listed)),
      collisions: sections.flatMap(({ collisions }) => collisions),
      find,
    }
  }
}

/** Why `find` did not give exactly one entry. */
export const unresolved = <Raw>(
  directory: Directory<Raw>,
  kind: string,
  name: string,
): ToolNotFound | AmbiguousTool => {
  const rivals = directory.find(name).map((entry) => quote(entry.name))
  if (rivals.length > 1) {
    return new AmbiguousTool({ message: `Several services have a ${kind} ${quote(name)}. Use ${rivals.join(" or ")}.` })
  }
  const known = directory.listed.map((entry) => entry.name)
  return new ToolNotFound({ message: `There is no ${kind} ${quote(name)}.${didYouMean(name, known)}` })
}
