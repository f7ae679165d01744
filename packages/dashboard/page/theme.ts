import { makeCell } from "./data/cell.js"

const KEY = "mcpstore.theme"
const system = matchMedia("(prefers-color-scheme: dark)")

export const isDark = makeCell(false)

const systemTheme = (): string => (system.matches ? "dark" : "light")

const apply = (): void => {
  const theme = localStorage.getItem(KEY) ?? systemTheme()
  document.documentElement.style.colorScheme = theme
  isDark.set(theme === "dark")
}

export const followTheme = (): void => {
  apply()
  system.addEventListener("change", apply)
}

/** Switching back to what the system has means following it again. */
export const toggleTheme = (): void => {
  const next = isDark.get() ? "light" : "dark"
  if (next === systemTheme()) localStorage.removeItem(KEY)
  else localStorage.setItem(KEY, next)
  apply()
}

/** What a colour of the style sheet comes to in this theme, for drawing on a canvas. */
export const colorOf = (name: string): string => {
  const probe = document.body.appendChild(document.createElement("i"))
  probe.style.color = `var(--${name})`
  const { color } = getComputedStyle(probe)
  probe.remove()
  return color
}
