import { reservedAgentIds } from "../model/definition.js"
import { invalidInput } from "../model/errors.js"
import { quote } from "../model/suggest.js"

/** Contexts hold their adapters' caches, so the recently used ones are kept. */
const CONTEXTS_KEPT = 1000

/** Makes a `forAgent`, which checks the id and gives the same value for an agent that is in use. */
export const perAgent = <A extends object>(make: (id: string) => A): ((id: string) => A) => {
  const recent = new Map<string, A>()
  return (id) => {
    // Undefined stands for the store inside the kernel, so a caller's missing id must never get through.
    if (typeof id !== "string" || id === "") throw invalidInput("An agent id must be a non-empty string.")
    if (reservedAgentIds.has(id)) throw invalidInput(`${quote(id)} is reserved. Use forStore(), or another agent id.`)
    const made = recent.get(id) ?? make(id)
    recent.delete(id)
    recent.set(id, made)
    if (recent.size > CONTEXTS_KEPT) recent.delete(recent.keys().next().value ?? id)
    return made
  }
}
