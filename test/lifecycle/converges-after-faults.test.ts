import fc from "fast-check"
import { test } from "vitest"
import { isAlive } from "../support/processes.ts"
import { seed as firstSeed } from "../support/seed.mjs"
import { collect, makeSpace, names, stdioServer } from "../support/space.ts"

const fault = fc.record({
  service: fc.constantFrom("a", "b", "c"),
  kind: fc.constantFrom(
    "edit",
    "edit",
    "edit",
    "break",
    "remove",
    "disable",
    "garble",
    "kill",
    "kill",
    "freeze",
    "restart",
    "call",
    "call",
  ),
  keys: fc.constantFrom({}, {}, { replace: "stop-first" }, { start: "lazy" }, { idleSeconds: 0.05 }),
  awaited: fc.boolean(),
})

const allowed = {
  initializing: ["healthy", "unreachable", "disconnecting"],
  healthy: ["warning", "reconnecting", "disconnecting"],
  warning: ["healthy", "reconnecting", "disconnecting"],
  reconnecting: ["healthy", "unreachable", "disconnecting"],
  unreachable: ["reconnecting", "disconnected", "disconnecting"],
  disconnecting: ["disconnected", "disconnecting"],
  disconnected: ["initializing", "disconnected"],
}

const signal = (pid, name) => pid !== undefined && isAlive(pid) && process.kill(pid, name)

test.concurrent.for([firstSeed, firstSeed + 1, firstSeed + 2])(
  "random edits, kills, freezes and calls converge to the files (seed %i)",
  async (seed, { expect, onTestFinished }) => {
    const space = makeSpace({ "mcp.json": { mcpServers: {} } }, onTestFinished)
    const store = await space.open({
      monitoring: { healthCheckSeconds: 0.1, healthTimeoutSeconds: 0.5, reconnectionSeconds: 0.2 },
    })
    const [context, states] = [store.forStore(), collect(store, "stateChanged")]
    const [wanted, pending] = [new Map(), []]
    const define = (label, keys) => ({
      ...stdioServer({ label, tools: ["whoami"], journal: space.path("journal") }),
      drainSeconds: 0.2,
      ...keys,
    })
    const save = () => space.save("mcp.json", { mcpServers: Object.fromEntries(wanted) })
    const call = (service, id) =>
      context.callTool(`${service}_whoami`, { id }, { timeoutMs: 1500 }).catch((error) => error)

    for (const [n, { service, kind, keys, awaited }] of fc.sample(fault, { seed, numRuns: 40 }).entries()) {
      const actions = {
        edit: () => (wanted.set(service, define(`${service} ${n}`, keys)), save()),
        break: () => (wanted.set(service, { command: `no-such-command-${n}` }), save()),
        remove: () => (wanted.delete(service), save()),
        disable: () => (wanted.set(service, define("off", { disabled: true })), save()),
        garble: () => space.save("mcp.json", `{ ${n}`),
        kill: () => signal(context.getService(service)?.pid, "SIGKILL"),
        freeze: () => signal(context.getService(service)?.pid, "SIGSTOP"),
        restart: () => pending.push(context.restartService(service).catch((error) => error)),
        call: () => pending.push(call(service, `extra ${n}`)),
      }
      actions[kind]()
      await store.reload()
      pending.push(call(service, n))
      if (awaited) await pending.at(-1)
    }

    for (const [name, { args }] of wanted) if (args === undefined) wanted.set(name, define(`${name} mended`, {}))
    save()
    const enabled = [...wanted].filter(([, { disabled }]) => !disabled)
    for (const [name, { args }] of enabled) {
      await expect.poll(async () => (await call(name)).structuredContent?.label).toBe(JSON.parse(args[1]).label)
    }
    await expect.poll(() => names(context.listServices())).toEqual([...wanted.keys()].toSorted())
    const living = () =>
      space
        .journal("start")
        .map(({ pid }) => pid)
        .filter(isAlive)
    await expect
      .poll(() => living().filter((pid) => !context.listServices().some((service) => service.pid === pid)))
      .toEqual([])

    const errors = (await Promise.all(pending)).filter((outcome) => outcome instanceof Error)
    expect(errors.filter(({ _tag }) => _tag === undefined)).toEqual([])
    const delivered = space.journal("tools/call").flatMap((entry) => entry.arguments.id ?? [])
    expect(delivered.length).toBeGreaterThan(3)
    expect(new Set(delivered).size).toBe(delivered.length)
    await store.close()
    expect(living()).toEqual([])
    expect(states.filter(({ from, to }) => !allowed[from].includes(to))).toEqual([])
  },
)
