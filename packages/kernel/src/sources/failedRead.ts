import { codeOf, type ConfigError, fileError, messageOf } from "../model/errors.js"

/** These say how the files were left, and so last until somebody edits them. */
const LASTING: ReadonlySet<unknown> = new Set(["EACCES", "EPERM", "EISDIR", "ELOOP", "ENAMETOOLONG"])

/** The read failed, which says nothing of the text. Any source marks such an error by giving it a `cause`. */
export const isFailedRead = (error: ConfigError): boolean => error.cause !== undefined

export const unreadable = (file: string, cause: unknown): ConfigError => {
  const error = fileError(file, `It cannot be read: ${messageOf(cause)}`)
  if (!LASTING.has(codeOf(cause))) error.cause = cause
  return error
}
