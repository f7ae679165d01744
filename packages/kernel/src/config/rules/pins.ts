// A pin's variables are resolved when the config is compiled, but for `${context:...}`, which only a call can answer.
import { randomUUID } from "node:crypto"
import { isPlainObject, mapStrings, type PlainObject } from "../../model/json.js"
import { expand, type Expansion, type VariableSource } from "../secrets/variables.js"

export const contextNames = ["agent", "tenant", "user"] as const

export type CallContext = Readonly<Record<(typeof contextNames)[number], string | undefined>>

/** What a variable holds is never expanded, so a place for the context is marked with text that none can hold. */
const MARK = randomUUID()
const MARKED = new RegExp(`${MARK}<(\\w+)>`, "g")

const contextName = (name: string): keyof CallContext | undefined => contextNames.find((known) => known === name)

export const expandPins = (pins: PlainObject, source: VariableSource): Expansion =>
  expand(pins, {
    ...source,
    provided: (scheme, reference) => {
      if (scheme !== "context") return source.provided?.(scheme, reference)
      if (contextName(reference)) return { text: `${MARK}<${reference}>`, secret: false }
      return {
        problem: `uses a context that there is not. Write ${contextNames.map((name) => `\${context:${name}}`).join(" or ")}.`,
      }
    },
  })

export const needsContext = (pins: PlainObject): boolean => JSON.stringify(pins).includes(MARK)

/** The pins for one caller, or the name of the context that it lacks. */
export const pinsFor = (pins: PlainObject, context: CallContext): PlainObject | string => {
  let lacking: string | undefined
  const filled = mapStrings(pins, (text) =>
    text.replace(MARKED, (_, name: keyof CallContext) => {
      if (context[name] === undefined) lacking = name
      return context[name] ?? ""
    }),
  )
  return lacking ?? (isPlainObject(filled) ? filled : {})
}
