// An interceptor that masks patterns, such as card numbers, in all that servers send back.
import { defineInterceptor, definePlugin } from "mcpstore/plugin"
import { z } from "zod"

/** Keys that say what a value is, or hold bytes. To mask in them would spoil the result. */
const STRUCTURE = ["type", "role", "mimeType", "data", "blob"]

const masker = (patterns) => {
  const pattern = new RegExp(patterns.join("|"), "g")
  const mask = (value, keep) => {
    if (typeof value === "string") return value.replace(pattern, "[redacted]")
    if (Array.isArray(value)) return value.map((item) => mask(item, keep))
    if (typeof value !== "object" || value === null) return value
    const masked = ([key, item]) => [
      key,
      keep.includes(key) ? item : mask(item, key === "structuredContent" ? [] : keep),
    ]
    return Object.fromEntries(Object.entries(value).map(masked))
  }
  return (result) => mask(result, STRUCTURE)
}

export default definePlugin({
  options: z.strictObject({ patterns: z.array(z.string().min(1)).min(1) }),
  create: ({ patterns }) => {
    const mask = masker(patterns)
    const around = async (request, next) => mask(await next(request))
    return defineInterceptor({
      name: "redact",
      setup: () => ({ call: around, readResource: around, getPrompt: around }),
    })
  },
})
