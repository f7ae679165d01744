import { createHash } from "node:crypto"

export interface NameRequest {
  /** The name before it is made valid, such as `weather_get.current`. */
  readonly wanted: string
  /** Tells this item from every other in the view, and is the same on every run. */
  readonly identity: string
}

export interface Naming {
  /** In the order asked for. */
  readonly names: ReadonlyArray<string>
  /** The wanted names that clashed. */
  readonly collisions: ReadonlyArray<string>
}

const HASH_LENGTH = 6

export const shortHash = (text: string, length: number = HASH_LENGTH): string =>
  createHash("sha256").update(text).digest("hex").slice(0, length)

const sanitise = (wanted: string): string => wanted.replace(/[^\w-]/gu, "_").replace(/^(?![A-Za-z_])/, "_")

const losesLetters = (wanted: string): boolean => /[^\p{ASCII}\p{P}\p{Z}]/u.test(wanted)

/** Some frameworks read `-` as `_`, so names must differ in more than that. */
const folded = (name: string): string => name.replaceAll("-", "_")

const hashed = ({ wanted, identity }: NameRequest, maxLength: number, salt: number = 0): string => {
  const stem = sanitise(wanted).slice(0, maxLength - HASH_LENGTH - 1)
  return `${stem}_${shortHash(salt === 0 ? identity : `${identity}\0${salt}`)}`
}

/** What every name that is made from `prefix` starts with, as names are compared, whether or not it gets a hash. */
export const stemOf = (prefix: string, maxLength: number): string =>
  prefix === "" ? "" : folded(sanitise(prefix)).slice(0, maxLength - HASH_LENGTH - 1)

const preferred = (request: NameRequest, maxLength: number): string => {
  const name = sanitise(request.wanted)
  return name.length > maxLength || losesLetters(request.wanted) ? hashed(request, maxLength) : name
}

/**
 * Gives each item a valid name of its own. The result does not depend on the order of the requests.
 * In a clash, an item that asked for exactly the contested name keeps it, unless another did too.
 */
export const assignNames = (requests: ReadonlyArray<NameRequest>, maxLength: number): Naming => {
  const claims = requests.map((request) => ({ request, name: preferred(request, maxLength) }))
  const rivals = new Map<string, typeof claims>()
  for (const claim of claims) {
    const group = rivals.get(folded(claim.name))
    if (group) group.push(claim)
    else rivals.set(folded(claim.name), [claim])
  }

  const losers = [...rivals].flatMap(([contested, group]) => {
    if (group.length === 1) return []
    const exact = group.filter(({ request }) => request.wanted === contested)
    return exact.length === 1 ? group.filter((claim) => claim !== exact[0]) : group
  })

  const taken = new Set(rivals.keys())
  for (const claim of losers.toSorted((a, b) => (a.request.identity < b.request.identity ? -1 : 1))) {
    for (let salt = 0; taken.has(folded(claim.name)); salt++) claim.name = hashed(claim.request, maxLength, salt)
    taken.add(folded(claim.name))
  }
  return {
    names: claims.map(({ name }) => name),
    collisions: [...new Set(losers.map(({ request }) => request.wanted))],
  }
}

/** The keys under which an agent's own service is stored: the plain one, then the one used if that is another's. */
export const ownedKeys = (local: string, agent: string): readonly [string, string] => [
  `${local}by${agent}`,
  `${local}by${agent}_${shortHash(JSON.stringify([local, agent]))}`,
]

/** The name that the owner gave to the service stored under `key`, or the key if it was named by hand. */
export const localNameOf = (key: string, owner: string): string => {
  const python = `_byagent_${owner}`
  if (key.endsWith(python) && key !== python) return key.slice(0, -python.length)
  const candidates = [owner.length + 2, owner.length + 3 + HASH_LENGTH].map((suffix) => key.slice(0, -suffix))
  return candidates.find((local) => local !== "" && ownedKeys(local, owner).includes(key)) ?? key
}
