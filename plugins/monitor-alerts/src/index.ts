import { type Alert, defineMonitor, type EventOf, type Plugin, type StoreEvent } from "@mcpstore/plugin"
import { Judge, standingKinds } from "./Judge.js"
import { rulesOf, Settings } from "./rules.js"
import { type Courier, makeCourier, type News } from "./webhook.js"

const RESOLVED_KEPT = 100

const defaultRules = rulesOf()

const spoilsAlerts = ({ diagnostics }: EventOf<"configAccepted">): boolean =>
  diagnostics.some(({ severity, message }) => severity === "error" && message.startsWith("mcpstore.alerts"))

/** Judges the store by `mcpstore.alerts`. It also lists and posts the alerts that other monitors emit. */
export const alertsMonitor: Plugin = defineMonitor({
  name: "alerts",
  settings: Settings,
  setup: (context) => {
    const judge = new Judge(context)
    const firing = new Map<string, Alert>()
    let resolved: ReadonlyArray<Alert> = []
    let settings: Settings | undefined
    let courier: Courier | undefined

    const configure = (): void => {
      settings = context.settings()
      judge.setRules(settings?.rules ? rulesOf(settings.rules) : defaultRules)
    }
    configure()

    context.provide({
      listAlerts: async ({ agent, services }) => {
        const all = [...[...firing.values()].toReversed().map((alert) => judge.current(alert)), ...resolved]
        if (agent === undefined) return all
        // The other kinds tell of what other agents do.
        return all.flatMap((alert) => {
          const service = alert.service === undefined ? undefined : services.get(alert.service)
          const concerns = standingKinds.has(judge.kindOf(alert.rule)) && (alert.agent ?? agent) === agent
          return service !== undefined && concerns ? [{ ...alert, service }] : []
        })
      },
    })

    const post = (news: News): void => {
      if (!settings?.webhook) return
      courier ??= makeCourier(context.warn)
      courier.send(settings.webhook, news)
    }

    const onAlert = (event: EventOf<"alert">): void => {
      const { alert } = event
      if (alert.status === "firing") firing.set(alert.id, alert)
      else if (firing.delete(alert.id)) resolved = [alert, ...resolved.slice(0, RESOLVED_KEPT - 1)]
      post(event)
    }

    const onEvent = (event: StoreEvent): void => {
      if (event.type === "alert") return onAlert(event)
      if (event.type === "approvalRequested" && event.approver === "operator") return post(event)
      // A typo in the section must not silence the webhook, so the last good settings stay.
      if (event.type === "configAccepted" && !spoilsAlerts(event)) configure()
      judge.observe(event)
    }
    const close = async (): Promise<void> => {
      judge.close()
      await courier?.close()
    }
    return { onEvent, close }
  },
})

/** Checks `mcpstore.alerts` and judges nothing, for a command that ends before anything that it fired could resolve. */
export const alertSettingsOnly: Plugin = defineMonitor({
  name: "alerts",
  settings: Settings,
  setup: () => ({ onEvent: () => undefined }),
})
