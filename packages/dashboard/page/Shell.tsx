import type { ComponentType } from "preact"
import { useEffect, useRef } from "preact/hooks"
import type { RealtimeStatus } from "@mcpstore/schemas"
import { ConfigView } from "./config/ConfigView.js"
import { connection, followEvents } from "./data/live.js"
import { useStatus } from "./data/queries.js"
import { signOut } from "./data/session.js"
import { needsAttention } from "./health.js"
import { Icon, type IconName } from "./parts/Icon.js"
import { Callout, Loaded } from "./parts/layout.js"
import { Toasts } from "./parts/Toasts.js"
import { linkTo, place } from "./route.js"
import { isDark, toggleTheme } from "./theme.js"
import { Tools } from "./tools/Tools.js"
import { Agents } from "./views/Agents.js"
import { concernCount, isRejected } from "./views/Attention.js"
import { Calls } from "./views/Calls.js"
import { Overview } from "./views/Overview.js"
import { Services } from "./views/Services.js"

interface Section {
  readonly view: string
  readonly title: string
  readonly icon: IconName
  readonly View: ComponentType<{ readonly status: RealtimeStatus }>
  /** How many things in it need attention. */
  readonly trouble?: (status: RealtimeStatus) => number
}

const overview: Section = { view: "", title: "Overview", icon: "pulse", View: Overview }

const sections: ReadonlyArray<Section> = [
  overview,
  {
    view: "services",
    title: "Services",
    icon: "server",
    View: Services,
    trouble: ({ services }) => services.filter(needsAttention).length,
  },
  { view: "agents", title: "Agents", icon: "agent", View: Agents },
  { view: "tools", title: "Tools", icon: "tool", View: Tools },
  { view: "calls", title: "Calls", icon: "list", View: Calls },
  { view: "config", title: "Config", icon: "braces", View: ConfigView, trouble: (status) => +isRejected(status) },
]

const onKey = (event: KeyboardEvent): void => {
  const typing = event.target instanceof Element && event.target.closest("input, textarea, select, dialog")
  if (typing || event.ctrlKey || event.metaKey || event.altKey) return
  const section = sections[Number(event.key) - 1]
  const search = document.querySelector<HTMLInputElement>("input[type=search]")
  if (section) location.hash = linkTo(section.view)
  else if (event.key === "/" && search) {
    event.preventDefault()
    search.focus()
    search.select()
  }
}

const connectionLabels = { connecting: "Connecting", live: "Live", offline: "Offline" }
const connectionTones = { connecting: "busy", live: "good", offline: "bad" }

const Sidebar = ({ current, status }: { readonly current: Section; readonly status?: RealtimeStatus }) => {
  const [link, dark] = [connection.use(), isDark.use()]
  const themeLabel = dark ? "Switch to light theme" : "Switch to dark theme"
  return (
    <header class="sidebar">
      <a class="brand" href={linkTo("")}>
        <img src="icon.svg" alt="" width={26} height={26} />
        mcpstore
      </a>
      <nav aria-label="Sections">
        {sections.map((section, index) => {
          const trouble = (status && section.trouble?.(status)) ?? 0
          return (
            <a
              key={section.view}
              href={linkTo(section.view)}
              aria-current={section === current ? "page" : undefined}
              aria-keyshortcuts={String(index + 1)}
            >
              <Icon name={section.icon} />
              <span>{section.title}</span>
              {trouble > 0 ? <b class="trouble">{trouble}</b> : <kbd aria-hidden="true">{index + 1}</kbd>}
            </a>
          )
        })}
      </nav>
      <div class="session">
        <span class={`dotted ${connectionTones[link]}`} role="status">
          {connectionLabels[link]}
        </span>
        <button class="plain" onClick={toggleTheme} title={themeLabel} aria-label={themeLabel}>
          <Icon name={dark ? "sun" : "moon"} />
        </button>
        <button class="plain" onClick={() => signOut()} title="Sign out" aria-label="Sign out">
          <Icon name="exit" />
        </button>
      </div>
    </header>
  )
}

export const Shell = () => {
  const { view, params } = place.use()
  const section = sections.find((each) => each.view === view) ?? overview
  const query = useStatus()
  const offline = connection.use() === "offline"
  const main = useRef<HTMLElement>(null)
  const concerns = query.data ? concernCount(query.data) : 0

  useEffect(followEvents, [])
  useEffect(() => {
    addEventListener("keydown", onKey)
    return () => removeEventListener("keydown", onKey)
  }, [])
  useEffect(() => {
    document.title = `${concerns > 0 ? `(${concerns}) ` : ""}${section.title} · mcpstore`
  }, [section, concerns])
  useEffect(() => {
    main.current?.focus({ preventScroll: true })
    scrollTo(0, 0)
  }, [section, params.get("name")])

  return (
    <div class="shell">
      <Sidebar current={section} status={query.data} />
      <main ref={main} tabIndex={-1} class={offline ? "stale" : undefined}>
        {offline && (
          <Callout tone="bad" title="The daemon does not answer">
            What you see is from before the connection was lost. The page catches up when the daemon is back.
          </Callout>
        )}
        <Loaded query={query}>{(status) => <section.View status={status} />}</Loaded>
      </main>
      <Toasts />
    </div>
  )
}
