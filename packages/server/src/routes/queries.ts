import { type MonitorQueries, PluginError, type Viewer } from "@mcpstore/kernel"
import * as Effect from "effect/Effect"
import type { Asked } from "../Route.js"

/** Puts a question to the monitor that answers it, on behalf of the request's view. */
export const ask = <K extends keyof MonitorQueries, A>(
  { kernel, view }: Asked,
  name: K,
  run: (query: MonitorQueries[K], viewer: Viewer) => Promise<A>,
): Effect.Effect<A, PluginError> =>
  Effect.flatMap(kernel.monitors.query(name), (query) => {
    if (!query) return new PluginError({ message: `No monitor answers ${name}.` })
    const services = new Map(view.listServices().map((service) => [service.key, service.name]))
    return Effect.promise(() => run(query, { agent: view.agent, services }))
  })
