// Values that stand where a secret could, and plainly are none. Masking them would hide the cause of an error.
import { existsSync } from "node:fs"
import { dirname, isAbsolute } from "node:path"

const BUILT_IN =
  "(?:PATH|HOME|PWD|USER|LOGNAME|SHELL|LANG|LC_ALL|TZ|TMPDIR|TEMP|TMP|USERPROFILE|(?:LOCAL)?APPDATA|NODE_ENV|NODE_PATH|PYTHONPATH|XDG_[A-Z]+_(?:HOME|DIRS?))"

const BUILT_IN_NAME = new RegExp(`^${BUILT_IN}$`)
const UNDER_BUILT_IN = new RegExp(
  String.raw`^\$\{(?:workspaceFolder|workspaceRoot|userHome|(?:env:)?${BUILT_IN})\}[\\/][\w ./\\-]*$`,
)

/** A variable that the system sets, and that never holds a credential. */
export const isBuiltInName = (name: unknown): boolean => BUILT_IN_NAME.test(String(name))

/** Such as `${workspaceFolder}/memory.jsonl`. */
export const isUnderBuiltInFolder = (text: string): boolean => UNDER_BUILT_IN.test(text)

/**
 * A path of this machine. A token or the path of a webhook may begin with a slash too, so the file must exist, or
 * else its folder, if that is not a top-level one such as `/app`.
 */
const isLocalPath = (text: string): boolean => {
  const folder = dirname(text)
  const isDeep = dirname(dirname(folder)) !== dirname(folder)
  return isAbsolute(text) && (existsSync(text) || (isDeep && existsSync(folder)))
}

type Variables = Readonly<Record<string, string | undefined>>

export const withoutPlain = (
  secrets: ReadonlyArray<string>,
  environments: ReadonlyArray<Variables | undefined>,
): ReadonlyArray<string> => {
  if (secrets.length === 0) return secrets
  const builtIn = new Set(
    environments.flatMap((env = {}) =>
      Object.keys(env)
        .filter(isBuiltInName)
        .map((name) => env[name]),
    ),
  )
  return secrets.filter((secret) => !builtIn.has(secret) && !isLocalPath(secret))
}
