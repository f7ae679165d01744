import { STATUS_CODES } from "node:http"
import type { Problem } from "@mcpstore/schemas"
import { isStoreError, type StoreError } from "@mcpstore/kernel"

const statuses = {
  BadRequest: 400,
  Unauthorized: 401,
  Forbidden: 403,
  NotFound: 404,
  AgentNotFound: 404,
  MethodNotAllowed: 405,
  PreconditionFailed: 412,
  ContentTooLarge: 413,
  PreconditionRequired: 428,
  Internal: 500,
  NotReady: 503,

  InvalidArguments: 400,
  NotPermitted: 403,
  CallDenied: 403,
  RateLimited: 429,
  ReadOnly: 403,
  ServiceNotFound: 404,
  ToolNotFound: 404,
  AmbiguousTool: 409,
  Conflict: 409,
  ConfigError: 422,
  LoginRequired: 424,
  PluginError: 500,
  CallInterrupted: 502,
  ProtocolError: 502,
  ServiceUnavailable: 503,
  CallTimeout: 504,
} as const

/** A request that the server itself turns down. */
export class Refusal extends Error {
  constructor(
    readonly code: Exclude<keyof typeof statuses, StoreError["code"]>,
    message: string,
    readonly headers: Readonly<Record<string, string>> = {},
  ) {
    super(message)
  }
}

export interface Failure {
  readonly status: number
  readonly headers: Readonly<Record<string, string>>
  readonly body: string
}

export const isExpected = (error: unknown): error is Refusal | StoreError =>
  error instanceof Refusal || isStoreError(error)

/** The reply for an error. An unforeseen one may hold anything, so its text is not sent. */
export const failureOf = (thrown: unknown): Failure => {
  const error = isExpected(thrown) ? thrown : new Refusal("Internal", "The request failed. The daemon's log says why.")
  const status = statuses[error.code]
  const problem: Problem = {
    type: "about:blank",
    title: STATUS_CODES[status] ?? "",
    status,
    detail: error.message,
    code: error.code,
    ...("service" in error && { service: error.service }),
    ...("retryAfterMs" in error && { retryAfterMs: error.retryAfterMs }),
    ...("diagnostics" in error && { diagnostics: error.diagnostics }),
  }
  const retry = problem.retryAfterMs !== undefined && { "retry-after": String(Math.ceil(problem.retryAfterMs / 1000)) }
  const headers = {
    "content-type": "application/problem+json",
    ...retry,
    ...(error instanceof Refusal && error.headers),
  }
  return { status, headers, body: JSON.stringify(problem) }
}
