// Builds the page into dist/public, which the daemon serves as it is.
import { readFileSync, writeFileSync } from "node:fs"
import { jsonSchemas } from "@mcpstore/schemas/config"
import { build } from "esbuild"

const { metafile } = await build({
  entryPoints: {
    app: "page/main.tsx",
    style: "page/styles/index.css",
    index: "page/index.html",
    icon: "page/icon.svg",
    "logged-in": "page/login/logged-in.html",
    callback: "page/login/callback.ts",
  },
  outdir: "dist/public",
  loader: { ".html": "copy", ".svg": "copy" },
  define: { FILE_SCHEMAS: JSON.stringify(JSON.stringify(jsonSchemas())) },
  bundle: true,
  splitting: true,
  minify: true,
  metafile: true,
  format: "esm",
  target: ["chrome123", "firefox124", "safari17.5"],
})

const folders = Object.keys(metafile.inputs).flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? [])
const licenseOf = (folder) => {
  const name = folder.split("node_modules/").at(-1)
  return `${name}\n\n${readFileSync(`${folder}/${name === "jsonc-parser" ? "LICENSE.md" : "LICENSE"}`, "utf8")}`
}
writeFileSync("dist/public/licenses.txt", [...new Set(folders)].map(licenseOf).toSorted().join("\n\n"))
