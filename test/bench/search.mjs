// Search. `--catalogs` names a folder whose subfolders each hold a `tools.json` and a `queries.json`.
import { existsSync, readdirSync } from "node:fs"
import { join } from "node:path"
import { work } from "./harness.mjs"

/** The best that another ranking with no model is known to reach on these public catalogs. */
const targets = { azure: [77, 96], livemcp: [54, 69] }

const quality = async (folder, name) => {
  const { first, five, count, listChars } = await work("search", { job: "quality", folder })
  const [ofFirst = 0, ofFive = 0] = targets[name] ?? []
  return [
    [`Search of ${name}: a relevant tool comes first`, first, undefined, "%", { least: ofFirst }],
    [`Search of ${name}: one is in the first five`, five, undefined, "%", { least: ofFive }],
    [`The list that stands for its ${count} deferred tools`, listChars, undefined, "characters", { most: 6000 }],
  ]
}

export const search = async ({ catalogs }) => {
  const rows = []
  if (!catalogs) console.error("Without --catalogs, the quality of search is not measured.")
  const names = catalogs ? readdirSync(catalogs).filter((name) => existsSync(join(catalogs, name, "queries.json"))) : []
  for (const name of names) rows.push(...(await quality(join(catalogs, name), name)))
  const { searchMs, indexMs, indexes, views } = await work("search", { job: "scale" })
  console.error(`The index of 10,000 tools took ${Math.round(indexMs)} ms to build.`)
  return [
    ...rows,
    ["A search of 10,000 tools", searchMs, undefined, "ms", { most: 5 }],
    ["Indexes for 10,000 agents vs their distinct views", indexes, views, "", { most: 1 }],
  ]
}
