import * as Effect from "effect/Effect"
import { Catalog } from "../catalog/Catalog.js"
import { Monitors } from "../extensions/Monitors.js"
import { messageOf, PluginError } from "../model/errors.js"
import { Events } from "../model/EventBus.js"
import type { Alert, CallFilter, CallRecord, MonitorQueries, Stats, StatsFilter, Viewer } from "../model/monitoring.js"
import { seenWith } from "../model/sight.js"
import { Fleet } from "../service/Fleet.js"
import { RunSettings } from "../service/RunSettings.js"
import { viewOf } from "./reads.js"

export interface MonitoringReads {
  readonly getStats: (filter?: StatsFilter) => Effect.Effect<Stats, PluginError>
  readonly listCalls: (filter?: CallFilter) => Effect.Effect<ReadonlyArray<CallRecord>, PluginError>
  readonly listAlerts: () => Effect.Effect<ReadonlyArray<Alert>, PluginError>
}

export const makeMonitoringReads = Effect.gen(function* () {
  const [catalog, events, monitors, fleet] = [yield* Catalog, yield* Events, yield* Monitors, yield* Fleet]
  const { tenant } = yield* RunSettings

  const ask = <K extends keyof MonitorQueries, A>(
    agent: string | undefined,
    name: K,
    run: (query: MonitorQueries[K], viewer: Viewer) => Promise<A>,
  ): Effect.Effect<A, PluginError> =>
    Effect.flatMap(monitors.query(name), (query) => {
      if (!query) return new PluginError({ message: `No monitor answers ${name}. Add one that provides it.` })
      const visible = [...viewOf(catalog, events, agent).services.values()]
      return Effect.tryPromise({
        try: () => run(query, { agent, services: new Map(visible.map(({ key, name: local }) => [key, local])) }),
        catch: (error) => new PluginError({ message: `The monitor that answers ${name} failed: ${messageOf(error)}` }),
      })
    })

  /** An alert quotes the service's error, whichever monitor made it. */
  const alertFor = (agent: string | undefined, alert: Alert): Alert => {
    if (alert.service === undefined || (agent === undefined && tenant === undefined)) return alert
    const key = catalog.view(agent).services.get(alert.service)?.key
    const sight = fleet.find(key ?? "", alert.agent === agent ? agent : undefined)?.sightOf(agent) ?? "outline"
    const [what = "", ...cause] = alert.message.split(": ")
    return cause.length === 0 ? alert : { ...alert, message: `${what}: ${seenWith(sight, cause.join(": "))}` }
  }

  return (agent: string | undefined): MonitoringReads => ({
    getStats: (filter = {}) => ask(agent, "getStats", (query, viewer) => query(viewer, filter)),
    listCalls: (filter = {}) => ask(agent, "listCalls", (query, viewer) => query(viewer, filter)),
    listAlerts: () =>
      ask(agent, "listAlerts", async (query, viewer) => (await query(viewer)).map((alert) => alertFor(agent, alert))),
  })
})
