/**
 * How much of a failure someone may read.
 *
 * - `all`: the admin, the service's owner, and an agent with an instance of its own.
 * - `cause`: whoever shares the server. What it printed or answered may tell of another caller.
 * - `outline`: a tenant, of the host's service. Even the cause may name the host's commands and addresses.
 */
export type Sight = "all" | "cause" | "outline"

const STDERR_MARK = ". Its stderr ends: "
const STDERR_IN_ERROR = 600
const OUTPUT = /\. Its stderr ends: |(?<=answered HTTP \d{3}): /
const OUTLINE =
  /the process (?:exited with code -?\d+|was killed by SIG\w+)|did not answer within [\d.]+ s|the server answered HTTP \d{3}/

/** What Node, Python and the JVM print around an uncaught error's message. */
const STACK = [
  /^(?:node:internal\/|file:\/\/|\/)\S*:\d+\n.*\n *\^+\n+/gm,
  /^ +at .* \{\n(?: .*\n)*\}\n?/gm,
  /^(?:[ \t]+at \S.*|Node\.js v\d.*|Traceback \(most recent call last\):)(?:\n|$)/gm,
  /^ {2}File ".*", line \d+.*\n(?: {4}.*\n)*/gm,
]

const withoutStack = (stderr: string): string =>
  STACK.reduce((text, pattern) => text.replace(pattern, ""), stderr).trim() || stderr

/** A server's output always goes last, so that it can be cut off again wherever the text travels. */
export const withStderr = (cause: string, stderr: string): string =>
  stderr === "" ? cause : cause + STDERR_MARK + withoutStack(stderr).slice(-STDERR_IN_ERROR)

export const withoutOutput = (text: string): string => text.split(OUTPUT, 1)[0] ?? ""

export const seenWith = (sight: Sight, text: string): string => {
  if (sight === "all") return text
  const cause = withoutOutput(text)
  return sight === "cause" ? cause : (OUTLINE.exec(cause)?.[0] ?? "only the host can see the cause")
}
