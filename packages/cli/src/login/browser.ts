import { spawn } from "node:child_process"

const opener = (): ReadonlyArray<string> => {
  const { BROWSER, DISPLAY, WAYLAND_DISPLAY } = process.env
  if (BROWSER) return [BROWSER]
  if (process.platform === "darwin") return ["open"]
  // `start` is a command of cmd.exe, which would read the `&` and `%` in an address.
  if (process.platform === "win32") return ["rundll32", "url.dll,FileProtocolHandler"]
  return DISPLAY || WAYLAND_DISPLAY ? ["xdg-open"] : []
}

/** Opens an address if this host has a browser. A server chose the address, so it is one argument and meets no shell. */
export const openInBrowser = (url: string): void => {
  const [program, ...args] = opener()
  if (program === undefined) return
  spawn(program, [...args, url], { stdio: "ignore", detached: true })
    .on("error", () => undefined)
    .unref()
}
