import { setTimeout } from "node:timers/promises"
import type { Tokens, Vault } from "./record.js"

const FIRST_PAUSE_MS = 100
const LONGEST_PAUSE_MS = 2000
/** A process that is about to end gives a save this many more tries. */
const LAST_TRIES = 8
const LAST_PAUSE_MS = 250

interface Unsaved {
  readonly grant: Tokens
  /** The latest way to its record, since the store that got the grant may have been closed. */
  readonly vault: Vault
}

/**
 * Refreshed grants that their records lack, by login. The refresh token in such a record may be spent, so these outlive
 * their connections. A login's name is random, and only whoever can read its record knows it.
 */
const unsaved = new Map<string | undefined, Unsaved>()

export const isUnsaved = (grant: Tokens | undefined): boolean => grant !== undefined && unsaved.has(grant.login)

/** The grant that a record would hold if every save had worked. */
export const newest = (vault: Vault, stored: Tokens | undefined): Tokens | undefined => {
  const grant = stored && unsaved.get(stored.login)?.grant
  if (!grant || grant.serial <= stored.serial) return stored
  unsaved.set(grant.login, { grant, vault })
  return grant
}

/** Saves a login's grant unless a logout, a login or a later refresh has replaced it. Says whether that is the end. */
const trySave = async (login: string | undefined): Promise<boolean> => {
  const waiting = unsaved.get(login)
  if (!waiting) return true
  const { grant, vault } = waiting
  const isDue = async (): Promise<boolean> => {
    const stored = (await vault.read()).grant
    return stored !== undefined && stored.login === login && stored.serial < grant.serial
  }
  try {
    // Taking the lock would make a folder again that has been deleted.
    if (await isDue()) await vault.exclusively(async () => (await isDue()) && vault.write({ grant }))
  } catch {
    return false
  }
  if (unsaved.get(login)?.grant === grant) unsaved.delete(login)
  return !unsaved.has(login)
}

const keepTrying = async (login: string | undefined): Promise<void> => {
  let pause = FIRST_PAUSE_MS
  while (!(await trySave(login))) {
    await setTimeout(pause, undefined, { ref: false })
    pause = Math.min(pause * 2, LONGEST_PAUSE_MS)
  }
}

/** Keeps a grant for every connection of this process, and saves it as soon as that can be done. */
export const saveLater = (vault: Vault, grant: Tokens): void => {
  const trying = unsaved.has(grant.login)
  unsaved.set(grant.login, { grant, vault })
  if (!trying) void keepTrying(grant.login)
}

/** Keeps the process alive for a last few tries. */
export const saveSoon = async (grant: Tokens | undefined): Promise<void> => {
  for (let tries = 0; tries < LAST_TRIES && isUnsaved(grant); tries++) {
    if (!(await trySave(grant?.login))) await setTimeout(LAST_PAUSE_MS)
  }
}

const turns = new Map<string | undefined, Promise<void>>()

/** Stands in for a record's lock that cannot be taken, between the connections of this process. */
export const withoutLock = (login: string | undefined, work: () => Promise<void>): Promise<void> => {
  const turn: Promise<void> = (turns.get(login) ?? Promise.resolve())
    .then(work, work)
    .finally(() => turns.get(login) === turn && turns.delete(login))
  turns.set(login, turn)
  return turn
}
