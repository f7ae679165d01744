// In an ES module bundle, esbuild gives CommonJS packages a `require` that throws unless a global one exists, even for
// Node's own modules. There alone, this defines a global one that loads those and nothing else.
const requireBuiltIn = (id) => {
  const loaded = process.getBuiltinModule(id)
  if (loaded === undefined) throw new Error(`Dynamic require of "${id}" is not supported`)
  return loaded
}

if (typeof require === "function") {
  try {
    require("node:os")
  } catch {
    Object.defineProperty(globalThis, "require", { value: requireBuiltIn, writable: true, configurable: true })
  }
}
