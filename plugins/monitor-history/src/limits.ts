export const SECOND = 1000
export const MINUTE = 60 * SECOND
export const HOUR = 60 * MINUTE
export const DAY = 24 * HOUR

const MB = 1024 * 1024

export const KEPT_MS = 7 * DAY
/** With the states, and the file that is being filled, this keeps a history under 30 MB, and its refusals under 6 more. */
export const CALLS_BYTES = 26 * MB
export const STATES_BYTES = 1.5 * MB
/** Refusals have room of their own, so that no flood of them pushes out a call... */
export const REFUSALS_BYTES = 4 * MB
/** ...and so have the 401s and 403s, which anyone who can reach the daemon can cause. */
export const DOOR_BYTES = MB
export const CALLS_FILE_BYTES = MB
export const SMALL_FILE_BYTES = MB / 4
/** Past this many refusals of one caller in a minute, the rest of that minute's are counted in one record. */
export const REFUSALS_A_MINUTE = 100
/** Of a refused call's arguments, as JSON. */
export const REFUSED_PAYLOAD_CHARS = 4 * 1024
/** Of one record's arguments and result together, as JSON. */
export const PAYLOAD_CHARS = 64 * 1024
export const ERROR_CHARS = 2000
/** Each is the tally of one agent's calls of one tool in one step of time. */
export const CELLS_KEPT = 20_000
/** Records of each kind that a store keeps when it has no folder, or cannot write to it. */
export const RECORDS_IN_MEMORY = 1000
