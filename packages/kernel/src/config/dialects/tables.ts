// How other clients spell what we spell. Only tables live here: findServers.ts and canonical.ts apply them.
import { entriesOf, isList, isPlainObject, own, type Path, type PlainObject } from "../../model/json.js"

/** Where the servers are, in the order in which they are looked for. */
export const roots: ReadonlyArray<Path> = [
  ["mcpServers"],
  ["servers"],
  ["mcp", "servers"],
  ["mcp.servers"],
  ["context_servers"],
  ["mcp_servers"],
  ["mcp"],
]

/** An entry that has one of these as text looks like a server. */
export const addressKeys: ReadonlyArray<string> = ["command", "url", "serverUrl", "httpUrl", "baseUrl"]

/** Relative paths in a file in one of these folders start from the project that holds the folder. */
export const dotFolders: ReadonlyArray<string> = [
  ".amazonq",
  ".claude",
  ".codex",
  ".continue",
  ".continue/mcpServers",
  ".cursor",
  ".gemini",
  ".kiro/settings",
  ".opencode",
  ".roo",
  ".vscode",
  ".zed",
]

/** By name in lower case without `-` or `_`. `remote` leaves the choice between HTTP and SSE to the server. */
export const transportNames: ReadonlyMap<string, string | undefined> = new Map([
  ["stdio", "stdio"],
  ["local", "stdio"],
  ["http", "http"],
  ["streamable", "http"],
  ["streamablehttp", "http"],
  ["sse", "sse"],
  ["remote", undefined],
])

/** What a key says, in our spelling. A value of the wrong kind is passed on, so that the check names it. */
type Translate = (value: unknown) => PlainObject

const as =
  (key: string): Translate =>
  (value) => ({ [key]: value })

const millis =
  (key: string): Translate =>
  (value) => ({ [key]: typeof value === "number" ? value / 1000 : value })

const variable = (name: unknown): unknown => (typeof name === "string" ? `\${${name}}` : name)

const bearer: Translate = (token) => ({
  headers: { Authorization: typeof token === "string" ? `Bearer ${token}` : token },
})

/** mcporter's `"oauth"`, or Cursor's client settings. Anything else stays a key that nobody knows. */
const auth: Translate = (value) => {
  if (value === "oauth") return { oauth: true }
  if (own(value, "CLIENT_ID") === undefined) return { auth: value }
  const settings = { clientId: "CLIENT_ID", clientSecret: "CLIENT_SECRET", scopes: "scopes" }
  const given = Object.entries(settings).map(([ours, theirs]) => [ours, own(value, theirs)])
  return { oauth: Object.fromEntries(given.filter(([, setting]) => setting !== undefined)) }
}

export const spellings: ReadonlyMap<string, Translate> = new Map<string, Translate>([
  ["transportType", as("type")],
  ["serverUrl", as("url")],
  ["baseUrl", as("url")],
  ["httpUrl", as("url")],
  ["environment", as("env")],
  ["working_dir", as("cwd")],
  ["env_vars", (names) => ({ inheritEnv: isList(names) ? names.map((name) => own(name, "name") ?? name) : names })],
  ["http_headers", as("headers")],
  [
    "env_http_headers",
    (names) => ({
      headers: isPlainObject(names)
        ? Object.fromEntries(entriesOf(names).map(([header, name]) => [header, variable(name)]))
        : names,
    }),
  ],
  ["requestOptions", (options) => ({ headers: own(options, "headers") })],
  ["auth", auth],
  ["bearerToken", bearer],
  ["bearer_token", bearer],
  ["bearerTokenEnv", (name) => bearer(variable(name))],
  ["bearer_token_env_var", (name) => bearer(variable(name))],
  ["enabled", (enabled) => ({ disabled: typeof enabled === "boolean" ? !enabled || undefined : enabled })],
  ["enabled_tools", as("includeTools")],
  ["allowedTools", as("includeTools")],
  ["disabled_tools", as("excludeTools")],
  ["disabledTools", as("excludeTools")],
  ["blockedTools", as("excludeTools")],
  ["startup_timeout_sec", as("startTimeoutSeconds")],
  ["startup_timeout_ms", millis("startTimeoutSeconds")],
  ["connectionTimeout", millis("startTimeoutSeconds")],
  ["initTimeout", millis("startTimeoutSeconds")],
  ["tool_timeout_sec", as("callTimeoutSeconds")],
])

/** A slip in one of these is as doubtful as one in a key of ours. The last two are the command line's words. */
export const accessSpellings: ReadonlyMap<string, string> = new Map([
  ["enabled", "enabled"],
  ["enabled_tools", "includeTools"],
  ["allowedTools", "includeTools"],
  ["disabledTools", "excludeTools"],
  ["blockedTools", "excludeTools"],
  ["disallowedTools", "excludeTools"],
  ["include", "includeTools"],
  ["exclude", "excludeTools"],
])

const words = (text: string): ReadonlySet<string> => new Set(text.split(/\s+/))

/** Other clients' keys that mean nothing to us. The first line is approvals, which are no filters. */
export const quietKeys = words(
  `autoApprove alwaysAllow trust default_tools_approval_mode
  name title version icon iconPath faviconUrl gallery source settings dev watchPaths chatMenu startup
  serverInstructions customUserVars requiresOAuth tokenCacheDir clientName oauthRedirectUrl lifecycle logging
  keep_alive encoding encoding_error_handler sse_read_timeout terminate_on_close session_kwargs
  supports_parallel_tool_calls $comment`,
)

/** Other clients' keys that restrict a server, in a way that we do not. */
export const restrictingKeys = words("sandboxEnabled sandbox")

/** The same, at the top of a file. */
export const restrictingRootKeys = words("sandbox mcpSettings")

/** Other clients' keys that fetch credentials by means that we never use. */
export const credentialHelpers = words("headersHelper authProviderType")
