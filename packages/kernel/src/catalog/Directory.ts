import { AmbiguousTool, ToolNotFound } from "../model/errors.js"
import { assignNames, stemOf } from "../model/naming.js"
import { didYouMean, quote } from "../model/suggest.js"
import { type VisibleService, signatureOf } from "./VisibleService.js"

interface Named {
  readonly name: string
}

export interface DirectoryEntry<Raw> {
  readonly name: string
  readonly member: VisibleService
  /** As the server listed it. */
  readonly raw: Raw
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

/** Groups the members whose names could clash: those where one's prefix starts another's. */
const rivalGroups = (members: ReadonlyArray<VisibleService>, maxLength: number): Array<Array<VisibleService>> => {
  const stems = members.map((member) => ({ member, stem: stemOf(member.prefix, maxLength) }))
  const leaders = new Map<VisibleService, string>()
  let leader: string | undefined
  for (const { member, stem } of stems.toSorted((a, b) => (a.stem < b.stem ? -1 : 1))) {
    if (leader === undefined || !stem.startsWith(leader)) leader = stem
    leaders.set(member, leader)
  }
  const groups = new Map<unknown, Array<VisibleService>>()
  for (const member of members) {
    const group = groups.get(leaders.get(member)) ?? []
    groups.set(leaders.get(member), group)
    group.push(member)
  }
  return [...groups.values()]
}

/**
 * Makes directories of one kind of thing. Names are settled within each group of rivals, usually one service, and
 * views share that work: thousands of views cost little, and a change to one service renames no other.
 */
export const directoryMaker = <Raw extends Named, Item>(
  itemsOf: (member: VisibleService) => ReadonlyArray<Raw>,
  present: (entry: DirectoryEntry<Raw>) => Item,
): ((members: ReadonlyArray<VisibleService>, maxLength: number) => Directory<Raw, Item>) => {
  const remembered = new WeakMap<object, Map<string, Section<Raw, Item>>>()

  const makeSection = (members: ReadonlyArray<VisibleService>, maxLength: number): Section<Raw, Item> => {
    const items = members.flatMap((member) => itemsOf(member).map((raw) => ({ member, raw })))
    const { names, collisions } = assignNames(
      items.map(({ member, raw }) => ({
        wanted: member.prefix + raw.name + member.suffix,
        identity: JSON.stringify([member.name, raw.name]),
      })),
      maxLength,
    )
    const entries = items.map(({ member, raw }, index): DirectoryEntry<Raw> => ({
      member,
      raw,
      name: names[index] ?? "",
    }))
    const listed = entries.filter(({ member }) => member.listed).map(present)
    return { listed, collisions, byName: new Map(entries.map((entry) => [entry.name, entry])) }
  }

  const sectionOf = (members: ReadonlyArray<VisibleService>, maxLength: number): Section<Raw, Item> => {
    const listing = members.find((member) => member.listing)?.listing
    if (!listing) return makeSection([], maxLength)
    const known = remembered.get(listing) ?? new Map<string, Section<Raw, Item>>()
    const signature = signatureOf(members, maxLength)
    const section = known.get(signature) ?? makeSection(members, maxLength)
    if (known.size >= SECTIONS_KEPT) known.clear()
    remembered.set(listing, known.set(signature, section))
    return section
  }

  return (members, maxLength) => {
    const sections = rivalGroups(members, maxLength).map((group) => sectionOf(group, maxLength))
    const find = (name: string): ReadonlyArray<DirectoryEntry<Raw>> => {
      for (const { byName } of sections) {
        const exact = byName.get(name)
        if (exact) return [exact]
      }
      return sections.flatMap(({ byName }) => [...byName.values()].filter(({ raw }) => raw.name === name))
    }
    return {
      listed: sections.flatMap(({ listed }) => listed),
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
