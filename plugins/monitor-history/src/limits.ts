export const SECOND = 1000
export const MINUTE = 60 * SECOND
export const HOUR = 60 * MINUTE
export const DAY = 24 * HOUR

const MB = 1024 * 1024

export const KEPT_MS = 7 * DAY
/** With the states, and the file that is being filled, this keeps a history under 30 MB. */
export const CALLS_BYTES = 26 * MB
export const STATES_BYTES = 1.5 * MB
export const CALLS_FILE_BYTES = MB
export const STATES_FILE_BYTES = MB / 4
/** Of one record's arguments and result together, as JSON. */
export const PAYLOAD_CHARS = 64 * 1024
export const ERROR_CHARS = 2000
/** Each is the tally of one agent's calls of one tool in one step of time. */
export const CELLS_KEPT = 20_000
/** Records of each kind that a store keeps when it has no folder, or cannot write to it. */
export const RECORDS_IN_MEMORY = 1000
