import { AmbiguousTool, ToolNotFound } from "../model/errors.js"
import { assignNames } from "../model/naming.js"
import { didYouMean, quote } from "../model/suggest.js"
import type { Member } from "./Member.js"

interface Named {
  readonly name: string
}

export interface Entry<Raw> {
  readonly name: string
  readonly member: Member
  /** As the server listed it. */
  readonly raw: Raw
}

/** The tools, or the prompts, of one view under their names. */
export interface Directory<Raw> {
  /** Those of services that are down are left out here, and can still be found. */
  readonly listed: ReadonlyArray<Entry<Raw>>
  readonly collisions: ReadonlyArray<string>
  /** By listed name, or else by a server's own name. More than one answer means that the name is ambiguous. */
  readonly find: (name: string) => ReadonlyArray<Entry<Raw>>
}

export const makeDirectory = <Raw extends Named>(
  members: Iterable<Member>,
  itemsOf: (member: Member) => ReadonlyArray<Raw>,
  maxLength: number,
): Directory<Raw> => {
  const items = [...members].flatMap((member) => itemsOf(member).map((raw) => ({ member, raw })))
  const { names, collisions } = assignNames(
    items.map(({ member, raw }) => ({
      wanted: member.prefix + raw.name + member.suffix,
      identity: JSON.stringify([member.name, raw.name]),
    })),
    maxLength,
  )
  const entries = items.map((item, index): Entry<Raw> => ({ ...item, name: names[index] ?? "" }))
  const byName = new Map(entries.map((entry) => [entry.name, entry]))
  return {
    listed: entries.filter(({ member }) => member.listed),
    collisions,
    find: (name) => {
      const exact = byName.get(name)
      return exact ? [exact] : entries.filter(({ raw }) => raw.name === name)
    },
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
