import fc from "fast-check"
import { expect, test } from "vitest"
import { Series } from "../../plugins/monitor-history/src/Series.ts"
import { statsOf } from "../../plugins/monitor-history/src/stats.ts"

const NOW = Date.UTC(2026, 5, 1, 12, 34, 56)
const MINUTE = 60_000
const everyone = { agent: undefined, services: new Map() }
const call = (fields) => ({ time: NOW, service: "s", tool: "t", outcome: "ok", durationMs: 1, ...fields })

test("percentiles are within 2% of the true ones", () => {
  const durations = fc.array(fc.double({ min: 1, max: 1e6, noNaN: true }), { minLength: 1, maxLength: 200 })
  fc.assert(
    fc.property(durations, (values) => {
      const series = new Series()
      values.forEach((durationMs, index) => series.addCall(call({ durationMs, time: NOW - index * MINUTE }), NOW))
      const stats = statsOf([series], everyone, {}, NOW)
      const sorted = values.toSorted((a, b) => a - b)
      for (const percent of [50, 95, 99]) {
        const exact = sorted[Math.ceil((values.length * percent) / 100) - 1]
        expect(Math.abs(stats[`p${percent}Ms`] / exact - 1)).toBeLessThanOrEqual(0.0205)
      }
    }),
  )
})

test("as time passes and spans widen, each point still counts exactly its own calls", () => {
  const ages = fc.array(fc.nat(300 * MINUTE), { maxLength: 60 })
  fc.assert(
    fc.property(ages, fc.nat(300 * MINUTE), (list, span) => {
      const series = new Series()
      const times = list.map((age) => NOW - age).toSorted((a, b) => a - b)
      for (const time of times) series.addCall(call({ time }), time)
      const stats = statsOf([series], everyone, { since: NOW - span }, NOW)
      const within = ({ time }) => times.filter((each) => each >= time && each < time + stats.stepMs).length
      expect(stats.series.map(({ calls }) => calls)).toEqual(stats.series.map(within))
      expect(stats.series.length).toBeLessThan(130)
    }),
  )
})

test("a week of calls by many agents widens to fit, and loses no count", () => {
  const series = new Series()
  for (let hour = 160; hour > 0; hour--) {
    const time = NOW - hour * 60 * MINUTE
    for (let agent = 0; agent < 300; agent++) series.addCall(call({ time, agent: `agent${agent}` }), time)
  }
  expect([...series.cells(NOW)].length).toBeLessThanOrEqual(20_000)
  expect(statsOf([series], everyone, {}, NOW).calls).toBe(48_000)
})
