import * as Effect from "effect/Effect"
import type { Governed } from "../catalog/governed.js"
import { needsContext, pinsFor } from "../config/rules/pins.js"
import { type CallError, InvalidArguments, messageOf } from "../model/errors.js"
import { exactJson, isPlainObject, type PlainObject } from "../model/json.js"
import type { Arguments } from "../model/mcp.js"
import { quote } from "../model/suggest.js"
import { type Call, denied, type Stage } from "./Call.js"

const isScalar = (value: unknown): boolean =>
  typeof value === "string" || typeof value === "boolean" || Number.isFinite(value) || value === null

/** A copy of just what JSON will carry, so that the caller cannot change it once it has been judged. */
const asSent = (args: Arguments): Arguments => {
  const copy = exactJson.keepDigits(args, { ...args })
  if (Object.values(copy).every(isScalar)) return copy
  return exactJson.withBigInts(exactJson.parse<Arguments>(exactJson.stringify(copy)))
}

/** Some servers match an argument's name in any case. */
export const folded = (name: string): string => name.toUpperCase().toLowerCase()

const withPins = (args: Arguments, pins: PlainObject, isPinned: (name: string) => boolean): Arguments => {
  const rest = Object.keys(args).some(isPinned)
    ? Object.fromEntries(Object.entries(args).filter(([name]) => !isPinned(name)))
    : args
  return exactJson.keepDigits(args, { ...rest, ...pins })
}

/** The arguments that will be sent for a call under these terms, or why there are none. */
export type Pin = (call: Call) => Call | CallError

export const pinOf = (governed: Governed): Pin => {
  const personal = needsContext(governed.pins)
  const pinned = new Set(Object.keys(governed.pins).map(folded))
  const isPinned = (name: string): boolean => pinned.has(folded(name))
  return (call) => {
    const pins = personal ? pinsFor(governed.pins, call) : governed.pins
    if (governed.pending)
      return denied(call, "rule", `${quote(call.name)} waits for the value of a variable. Try again.`)
    if (typeof pins === "string")
      return denied(call, "rule", `${quote(call.name)} can be called only by a known ${pins}.`)
    try {
      const args = isPlainObject(call.arguments) ? asSent(call.arguments) : undefined
      if (isPlainObject(args))
        return { ...call, arguments: pinned.size > 0 ? withPins(args, pins, isPinned) : args, governed }
      return new InvalidArguments({ message: `The arguments of ${quote(call.name)} must be an object.` })
    } catch (error) {
      return new InvalidArguments({ message: `The arguments of ${quote(call.name)} are not JSON: ${messageOf(error)}` })
    }
  }
}

/** Settles the arguments. No stage after this one changes them. */
export const pin: Stage = (next, { tool }) => {
  if (!tool?.governed) return next
  const settle = pinOf(tool.governed)
  return (call) => {
    const settled = settle(call)
    return settled instanceof Error ? Effect.fail(settled) : next(settled)
  }
}
