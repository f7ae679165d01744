/** What a program needs to run at all, to reach the network through a proxy, and to trust the same certificates. */
const BASE_NAMES = new Set(
  `PATH HOME USER LOGNAME SHELL TERM TZ LANG LANGUAGE TMPDIR TMP TEMP
  HTTP_PROXY HTTPS_PROXY ALL_PROXY NO_PROXY
  NODE_EXTRA_CA_CERTS SSL_CERT_FILE SSL_CERT_DIR REQUESTS_CA_BUNDLE CURL_CA_BUNDLE
  APPDATA LOCALAPPDATA USERPROFILE USERNAME HOMEDRIVE HOMEPATH SYSTEMDRIVE SYSTEMROOT WINDIR COMSPEC PATHEXT
  PROGRAMFILES PROGRAMDATA PROCESSOR_ARCHITECTURE`.split(/\s+/),
)

const isBase = (name: string): boolean => BASE_NAMES.has(name.toUpperCase()) || name.startsWith("LC_")

/** The store's own credentials, which `inheritEnv: true` would otherwise hand to every server. */
const isOurs = (name: string): boolean => name.startsWith("MCPSTORE_")

export const environmentFor = (
  env: Readonly<Record<string, string>> = {},
  inherit: boolean | ReadonlyArray<string> = false,
  unset: ReadonlyArray<string> = [],
): NodeJS.ProcessEnv => {
  const passes = (name: string): boolean =>
    isBase(name) || (typeof inherit === "boolean" ? inherit && !isOurs(name) : inherit.includes(name))
  const inherited = Object.entries(process.env).filter(([name]) => passes(name))
  return Object.fromEntries([...inherited, ...Object.entries(env)].filter(([name]) => !unset.includes(name)))
}
