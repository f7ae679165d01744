import { governed } from "../rules/support.ts"

const object = (properties, required = []) => ({ type: "object", properties, required })

export const tools = [
  {
    name: "ping",
    description: "Checks that the CRM is up.",
    inputSchema: object({}),
    annotations: { readOnlyHint: true },
  },
  { name: "refund", description: "Pays money back.", inputSchema: object({ amount: { type: "number" } }, ["amount"]) },
  {
    name: "getCustomer",
    description: "Looks a buyer up.",
    inputSchema: object({ id: { type: "string", description: "A passport number." } }),
  },
  { name: "weather", description: "查询城市天气预报", inputSchema: object({}), annotations: { readOnlyHint: true } },
  { name: "notes", description: "Показывает документы и résumés", inputSchema: object({}) },
  {
    name: "redraw",
    description: "Pays attention to a page.",
    inputSchema: object({}),
    _meta: { ui: { visibility: ["app"] } },
  },
]

export const rules = [
  { tools: ["refund"], allow: "args.amount < 1000", message: "Too much." },
  { tools: ["refund"], approve: "args.amount > 100" },
]

/** All but `ping` are deferred. */
export const deferring = (more = {}) =>
  governed({ script: { tools }, bindings: [{ defer: ["re*", "get*", "weather", "notes"], rules }], ...more })
