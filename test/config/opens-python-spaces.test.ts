import { existsSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { failureOf, makeSpace } from "../support/space.js"
import { cli, compiled, messages } from "./support.js"

const entry = (extra = {}) => ({ command: "node", disabled: true, ...extra })
const copy = (name, extra) => ({ mcpServers: { [name]: entry(extra) } })

const files = {
  "mcp.json": {
    mcpServers: {
      tides: entry({ transport: "stdio", working_dir: "app" }),
      notesbyann: entry(),
      standbybob: entry(),
      diary_byagent_cy: entry(),
    },
  },
  "defaults/client_services.json": {
    c1: copy("tides", { working_dir: "app" }),
    c2: copy("notesbyann"),
    c3: copy("standbybob"),
    c4: copy("mail", { env: { USER_ID: "ann-credential" } }),
    c5: copy("mail", { env: { USER_ID: "bob-credential" } }),
    c6: copy("lost"),
    global_agent_store: copy("tides", { args: ["older"] }),
  },
  "defaults/agent_clients.json": { ann: ["c1", "c2", "c3", "c4"], bob: ["c1", "c2", "c5"], main_client: ["c1", "c6"] },
}

const viewsOf = ({ agents }) =>
  Object.fromEntries(
    [...agents].map(([id, { grants }]) => [id, [...grants].map(([name, { service }]) => `${name}=${service}`)]),
  )

const ownersOf = ({ services }) =>
  [...services.values()].flatMap(({ name, owner }) => (owner ? [`${name}:${owner}`] : []))

test("copies are read as references, and a name marks an owner only for the agent that holds it", async () => {
  const desired = await compiled(makeSpace(files).config)
  expect(viewsOf(desired)).toEqual({
    ann: ["tides=tides", "notes=notesbyann", "standbybob=standbybob"],
    bob: ["tides=tides"],
    cy: ["diary=diary_byagent_cy"],
  })
  expect(ownersOf(desired)).toEqual(["notesbyann:ann", "diary_byagent_cy:cy"])
  expect(messages(desired)).toEqual([
    ...["mail", "mail", "lost"].map((name) => expect.stringContaining(`"${name}" is defined only by this copy`)),
    expect.stringContaining('"notesbyann" belongs to "ann"'),
  ])
})

test("in today's shape a name marks nothing, and a binding may be called mcpServers", async () => {
  const space = makeSpace({
    "mcp.json": { mcpServers: { standbyann: entry() } },
    "client_services.json": { c: { mcpServers: { service: "standbyann" } } },
    "agent_clients.json": { ann: ["c"] },
  })
  const desired = await compiled(space.config)
  expect([viewsOf(desired), ownersOf(desired)]).toEqual([{ ann: ["mcpServers=standbyann"] }, []])
})

test("writes to the mappings name migrate, definitions can still be added, and copies show no secret", async () => {
  const space = makeSpace(files)
  const store = await space.open()
  const writes = [
    () => store.grant("bob", "standbybob"),
    () => store.revoke("ann", "tides"),
    () => store.deleteAgent("cy"),
    () => store.forStore().deleteService("tides"),
    () => store.forAgent("ann").addService({ name: "more", ...entry() }),
  ]
  for (const write of writes)
    expect(await failureOf(write())).toMatchObject({ code: "ReadOnly", message: expect.stringContaining("migrate") })
  await store.forStore().addService({ name: "more", ...entry() })
  expect(space.json("mcp.json").mcpServers.more).toEqual(entry())
  expect(JSON.stringify(store.forStore().showConfig())).not.toContain("credential")
})

const migrated = {
  ann: ["tides=tides", "notes=notesbyann", "standbybob=standbybob", "mail=mail_1"],
  bob: ["tides=tides", "mail=mail_2"],
  cy: ["diary=diary_byagent_cy"],
}

test("migrate hoists each copy, keeps every view and a backup, and does nothing the second time", async () => {
  const space = makeSpace(files)
  const before = space.read("defaults/client_services.json")
  const { code, json } = await cli(space, ["migrate", "--json"])
  expect([code, json().hoisted]).toEqual([0, ["mail_1", "mail_2", "lost"]])
  expect(messages(json())).toEqual([expect.stringContaining('copy of "tides" differs')])
  expect(readFileSync(join(json().backup, "client_services.json"), "utf8")).toBe(before)
  expect(existsSync(space.path("defaults"))).toBe(false)

  const { tides, mail_2: mail, diary_byagent_cy: diary } = space.json("mcp.json").mcpServers
  expect([tides, mail.env, diary.owner]).toEqual([
    entry({ type: "stdio", cwd: "app" }),
    { USER_ID: "bob-credential" },
    "cy",
  ])
  expect(viewsOf(await compiled(space.config))).toEqual(migrated)
  expect((await cli(space, ["migrate", "--json"])).json().changed).toBe(false)
  await (await space.open()).revoke("cy", "diary")
  expect(space.json("client_services.json")["@cy"]).toEqual({})
})

test("a migration that was cut short after its first file gives nobody another's copy, and can be run again", async () => {
  const hoisted = {
    mail_1: entry({ env: { USER_ID: "ann-credential" } }),
    mail_2: entry({ env: { USER_ID: "bob-credential" } }),
  }
  const space = makeSpace({ ...files, "mcp.json": { mcpServers: { ...files["mcp.json"].mcpServers, ...hoisted } } })
  expect(viewsOf(await compiled(space.config)).bob).toEqual(["tides=tides"])
  await cli(space, ["migrate"])
  expect(viewsOf(await compiled(space.config))).toEqual(migrated)
})
