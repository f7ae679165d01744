import * as Effect from "effect/Effect"
import { type ConfigError, invalidInput } from "../model/errors.js"
import { isPlainObject, mapStrings, own, type Path, type PlainObject, sameValue, valueAt } from "../model/json.js"
import { mapUrlSecrets, MASK, publicOauthKeys } from "../model/secrets.js"
import { hasVariables, literalPart } from "./variables.js"

const CREDENTIAL_NAME = /token|secret|passw|credential|authorization|cookie|key$/i
const DESTINATION_KEYS = ["type", "command", "args", "cwd", "url"]

/** A value that is only variables, after a scheme at most, gives nothing away and says where the secret comes from. */
const maskValue = (text: string): string =>
  text === "" || (hasVariables(text) && /^(?:[A-Za-z]{1,10} )?:?$/.test(literalPart(text))) ? text : MASK

const withinConnection = (path: Path): Path => (path[0] === "fallbacks" ? path.slice(2) : path)

const maskText = (text: string, path: Path): string => {
  const [key, inner] = withinConnection(path)
  if (key === "env" || key === "headers") return maskValue(text)
  if (key === "oauth") return publicOauthKeys.has(inner) ? text : maskValue(text)
  if (CREDENTIAL_NAME.test(String(path.at(-1)))) return maskValue(text)
  return key === "url" || text.includes("://") ? mapUrlSecrets(text, maskValue) : text
}

/** A definition, or any other settings, with its literal secrets masked. Variables stay as they are written. */
export const masked = (definition: PlainObject): PlainObject => {
  const copy = mapStrings(definition, maskText)
  return isPlainObject(copy) ? copy : {}
}

/** The places in a definition that hold a credential as literal text. */
export const literalCredentials = (definition: PlainObject): Array<string> => {
  const places: Array<string> = []
  mapStrings(definition, (text, path) => {
    const named = CREDENTIAL_NAME.test(String(path.at(-1))) || withinConnection(path)[0] === "url"
    if (named && maskText(text, path) !== text) places.push(path.join("."))
    return text
  })
  return places
}

/**
 * Puts back what `masked` hid. A mask stands for the old value at the same path, and only while the destination is
 * unchanged: otherwise whoever can write the config could have a secret sent to a server of their own.
 */
export const unmasked = (
  incoming: PlainObject,
  previous: PlainObject | undefined,
  what: string,
): Effect.Effect<PlainObject, ConfigError> => {
  const maskedPaths: Array<Path> = []
  const restored = mapStrings(incoming, (text, path) => {
    if (!text.includes(MASK)) return text
    const old = valueAt(previous, path)
    maskedPaths.push(path)
    return typeof old === "string" && maskText(old, path) === text ? old : text
  })
  const refused = maskedPaths.find((path) => {
    const connection = path[0] === "fallbacks" ? path.slice(0, 2) : []
    const [now, then] = [valueAt(restored, connection), valueAt(previous, connection)]
    const moved = DESTINATION_KEYS.some((key) => !sameValue(own(now, key), own(then, key)))
    return moved || valueAt(restored, path) !== valueAt(previous, path)
  })
  if (refused === undefined && isPlainObject(restored)) return Effect.succeed(restored)
  return Effect.fail(
    invalidInput(
      `${what}: ${refused?.join(".")} is a mask, which stands for the old value only while its place and destination are unchanged. Give the value again.`,
    ),
  )
}
