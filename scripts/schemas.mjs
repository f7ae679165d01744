// Writes the JSON Schemas of the config files. Build first.
import { mkdirSync, writeFileSync } from "node:fs"
import { jsonSchemas } from "../dist/schemas/jsonSchemas.js"

mkdirSync("schemas", { recursive: true })
for (const [name, schema] of Object.entries(jsonSchemas()))
  writeFileSync(`schemas/${name}`, `${JSON.stringify(schema, undefined, 2)}\n`)
