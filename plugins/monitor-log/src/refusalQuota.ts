const LINES_A_MINUTE = 100

/** Makes the test of whether an agent's refusal still gets a line. `tell` hears once a minute of those that did not. */
export const refusalQuota = (tell: (message: string) => void): ((agent: string | undefined) => boolean) => {
  const counts = new Map<string | undefined, number>()
  const endMinute = (): void => {
    for (const [agent = "callers that are no agent", count] of counts)
      if (count > LINES_A_MINUTE) tell(`${count - LINES_A_MINUTE} more refusals of ${agent} in the last minute`)
    counts.clear()
  }
  return (agent) => {
    if (counts.size === 0) setTimeout(endMinute, 60_000).unref()
    const count = (counts.get(agent) ?? 0) + 1
    counts.set(agent, count)
    return count <= LINES_A_MINUTE
  }
}
