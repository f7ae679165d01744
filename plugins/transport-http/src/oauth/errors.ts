import { OAuthError } from "@modelcontextprotocol/client"
import { withHint } from "./hints.js"
import type { OAuthSettings } from "./settings.js"

/** Only a new login helps. The server did not act on the request. */
export class LoginNeeded extends Error {}

/** Someone logged in or out since this connection began, so its session and lists are another identity's. */
export class LoginChanged extends Error {}

/** No token could be had just now. The server did not act on the request, and the credentials are kept. */
export class TokenUnavailable extends Error {}

/** An OAuth endpoint gave no usable answer, which may pass. */
export class EndpointDown extends Error {
  /** How long it has asked to be left alone. */
  readonly pauseMs: number

  constructor(message: string, pauseMs: number = 0) {
    super(message)
    this.pauseMs = pauseMs
  }
}

/** Whether a status says "not now", and so nothing about what was asked for. */
export const isOutage = (status: number): boolean => status >= 500 || [407, 408, 425, 429].includes(status)

/** A text may echo a secret, and the store can mask one only if it is whole, so a long text is left out and not cut. */
const LONGEST = 500

/** What went wrong in an exchange with an authorization server, in a line. */
export const reasonOf = (error: unknown): string => {
  if (!(error instanceof Error)) return String(error)
  if (error instanceof SyntaxError || "issues" in error) return "the authorization server's answer is not valid OAuth"
  const code = error.name === "OAuthError" && "code" in error ? String(error.code) : undefined
  const texts = [...new Set([code, error.message])].filter((text) => text && text.length <= LONGEST)
  return texts.join(": ") || "the authorization server refused"
}

/** The same, with the setting that may help if the error is the authorization server's own refusal. */
export const adviceOn = (error: unknown, settings: OAuthSettings): string =>
  error instanceof OAuthError ? withHint(reasonOf(error), settings) : reasonOf(error)
