// Builds the page into dist/public, which the daemon serves as it is.
import { readFileSync, writeFileSync } from "node:fs"
import { build } from "esbuild"

await build({
  entryPoints: {
    app: "page/main.tsx",
    style: "page/styles/index.css",
    index: "page/index.html",
    icon: "page/icon.svg",
  },
  outdir: "dist/public",
  loader: { ".html": "copy", ".svg": "copy" },
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome123", "firefox120", "safari17.5"],
})

const licenseOf = (name) => `${name}\n\n${readFileSync(`../../node_modules/${name}/LICENSE`, "utf8")}`
writeFileSync("dist/public/licenses.txt", ["preact", "uplot"].map(licenseOf).join("\n\n"))
