/** By call id, which is unique in the process. */
const waits = new Map<number, number>()

/** Notes that a call waited for a person, which says nothing of how fast its service is. */
export const noteWait = (callId: number, ms: number): void => void waits.set(callId, (waits.get(callId) ?? 0) + ms)

/** How long a call that has ended waited, if it did. */
export const takeWait = (callId: number): number | undefined => {
  const ms = waits.get(callId)
  waits.delete(callId)
  return ms
}
