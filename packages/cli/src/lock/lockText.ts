import { isPlainObject, LOCK_VERSION, type LockEntries } from "@mcpstore/kernel"
import { visible } from "@mcpstore/sdk/internal"

const sortingKeys = (_: string, value: unknown): unknown =>
  isPlainObject(value) ? Object.fromEntries(Object.entries(value).toSorted(([a], [b]) => (a < b ? -1 : 1))) : value

/** The file for these entries: the same bytes for the same entries, and no character that a diff would hide. */
export const lockText = (entries: LockEntries): string => {
  const services = JSON.parse(JSON.stringify(Object.fromEntries(entries), sortingKeys))
  const lines = JSON.stringify({ version: LOCK_VERSION, services }, undefined, 2).split("\n")
  return `${lines.map(visible).join("\n")}\n`
}
