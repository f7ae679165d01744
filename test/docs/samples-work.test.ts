import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { parse } from "jsonc-parser"
import { expect, onTestFinished, test } from "vitest"
import { pages as generated } from "../../scripts/reference.mjs"
import { cli, root, startNode } from "../support/processes.ts"
import { makeSpace } from "../support/space.ts"

const pages = [
  "README.md",
  "CONTRIBUTING.md",
  ...readdirSync(join(root, "docs"), { recursive: true }).map((name) => `docs/${name}`),
]
  .filter((name) => name.endsWith(".md"))
  .map((name) => ({ name, text: readFileSync(join(root, name), "utf8") }))

const samples = (...languages) =>
  pages.flatMap(({ name, text }) =>
    [...text.matchAll(/^```(\w+)\n(.*?)^```/gms)]
      .map(([, language, code], index) => ({ id: `${name.replace(/\W/g, "-")}-${index}`, language, code }))
      .filter(({ language }) => languages.includes(language)),
  )

test("every code sample type-checks against the built package", async () => {
  // Inside the checkout, where `mcpstore` and the frameworks resolve.
  mkdirSync(join(root, ".samples"), { recursive: true })
  const folder = mkdtempSync(join(root, ".samples", "docs-"))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const programs = samples("ts", "js")
  for (const { id, language, code } of programs) writeFileSync(join(folder, `${id}.${language}`), code)
  const compilerOptions = {
    module: "nodenext",
    target: "esnext",
    types: ["node"],
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    checkJs: true,
  }
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions }))

  expect(programs.length).toBeGreaterThan(10)
  expect(await startNode([join(root, "node_modules/typescript/bin/tsc"), "-p", folder]).ended).toMatchObject({
    stdout: "",
    code: 0,
  })
})

test("every JSON sample parses", () => {
  const broken = samples("json", "jsonc").filter(({ code }) => {
    const errors = []
    parse(code, errors, { allowTrailingComma: true })
    return errors.length > 0
  })
  expect(broken).toEqual([])
})

test("the three files on the concepts page give what the page says", async () => {
  const [main, clients, agents] = samples("json")
    .filter(({ id }) => id.includes("concepts"))
    .map(({ code }) => code)
  const { dir } = makeSpace({ "mcp.json": main, "client_services.json": clients, "agent_clients.json": agents })
  const { stdout } = await cli(["validate", "--json"], { cwd: dir })
  expect(JSON.parse(stdout)).toMatchObject({
    ok: true,
    agents: { research: ["weather"], support: ["weather", "docs"] },
  })
})

test("every link leads to a file, and to a heading in it", () => {
  const anchorsOf = (path) =>
    [...readFileSync(path, "utf8").matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    )
  const dead = pages.flatMap(({ name, text }) =>
    [...text.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)]
      .filter(([, file, anchor]) => {
        const path = file === "" ? join(root, name) : join(root, dirname(name), file)
        return !existsSync(path) || (anchor !== undefined && !anchorsOf(path).includes(anchor))
      })
      .map(([link]) => `${name} ${link}`),
  )
  expect(dead).toEqual([])
})

test("the generated pages are what `npm run generate` would write", () => {
  const unpadded = (text) => text.replace(/ +/g, " ").replace(/-{3,}/g, "---").replaceAll("\\", "")
  for (const [name, text] of Object.entries(generated()))
    expect(unpadded(pages.find((page) => page.name === name).text)).toBe(unpadded(text))
})
