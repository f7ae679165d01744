const AT_ONCE = 16
const MAX_WAITING = 10_000

/**
 * Sends a remote server's cancellations a few at a time. Each holds a socket until it is answered, and a frozen server
 * answers none. Past the bound the server is not told, and its answer is ignored.
 */
export const paceCancellations = (cancel: (id: number) => Promise<unknown>): ((id: number) => void) => {
  const waiting: Array<number> = []
  let senders = 0

  const sendAll = async (): Promise<void> => {
    senders++
    for (let id = waiting.shift(); id !== undefined; id = waiting.shift()) await cancel(id)
    senders--
  }

  return (id) => {
    if (waiting.length < MAX_WAITING) waiting.push(id)
    if (senders < AT_ONCE) void sendAll()
  }
}
