import { makeCell } from "./cell.js"

// Kept for this tab alone: another program may later serve pages from the same port.
const KEY = "mcpstore.token"

export const token = makeCell(sessionStorage.getItem(KEY) ?? undefined)

/** Why the sign-in form is showing, if the daemon turned the last token down. */
export const refusal = makeCell<string | undefined>(undefined)

export const signOut = (reason?: string): void => {
  sessionStorage.removeItem(KEY)
  refusal.set(reason)
  token.set(undefined)
}

export const signIn = (secret: string): void => {
  if (!/^[ -~]+$/.test(secret)) return signOut("A token has only printable ASCII characters.")
  sessionStorage.setItem(KEY, secret)
  token.set(secret)
}

/** The daemon's link ends in `#token=...`, which must not stay in the address bar or the tab's history. */
export const takeTokenFromAddress = (): void => {
  const secret = new URLSearchParams(location.hash.slice(1)).get("token")
  if (secret === null) return
  history.replaceState(null, "", "#/")
  signIn(secret)
}
