import type { ModelSchema } from "./modelSchema.js"
import { type Shape, typeInWords } from "./Shape.js"

const MAX_LISTED_VALUES = 12

const lineFor = (name: string, shape: Shape, required: boolean): string => {
  const values = shape.enum && shape.enum.length <= MAX_LISTED_VALUES ? shape.enum : undefined
  const facts = [
    values?.map((value) => JSON.stringify(value)).join(" | ") ?? typeInWords(shape),
    required ? "required" : "optional",
    ...(shape.default === undefined ? [] : [`default ${JSON.stringify(shape.default)}`]),
  ]
  const meaning = shape.description?.replace(/\s+/g, " ").trim()
  return `- ${name} (${facts.join(", ")})${meaning ? `: ${meaning}` : ""}`
}

/** A tool's description, followed by a line for each of its parameters. */
export const withParameters = (description: string, schema: ModelSchema): string => {
  const required = new Set(schema.required)
  const lines = Object.entries(schema.properties).map(([name, shape]) => lineFor(name, shape, required.has(name)))
  return lines.length === 0 ? description : `${description.trimEnd()}\n\nParameters:\n${lines.join("\n")}`
}
