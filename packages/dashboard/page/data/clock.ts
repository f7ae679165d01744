import { useEffect, useState } from "preact/hooks"

let skewMs = 0
let answeredAt: number | undefined

/** The time on the daemon's clock, which every time in its replies is by. */
export const now = (): number => Date.now() + skewMs

export const setClock = (daemonTime: number): void => {
  skewMs = daemonTime - Date.now()
  answeredAt = daemonTime
}

export const lastAnswerAt = (): number | undefined => answeredAt

/** A hook that renders again each second. */
export const useNow = (): number => {
  const [, tick] = useState({})
  useEffect(() => {
    const timer = setInterval(() => tick({}), 1000)
    return () => clearInterval(timer)
  }, [])
  return now()
}
