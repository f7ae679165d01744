import { cli } from "../support/processes.ts"

/** Each command's arguments and flags, as its help gives them. */
export const commandsOf = async (path = []) => {
  const { stdout } = await cli([...path, "--help"])
  const section = (title) => stdout.split(`\n${title}:\n`)[1]?.split("\n\n")[0] ?? ""
  const flags = [...section("Options").matchAll(/^ {2}(-.*?)(?: {2}|$)/gm)].map(([, flag]) => flag)
  const inner = [...section("Commands").matchAll(/^ {2}([a-z]+)/gm)].flatMap(([, name]) =>
    name === "help" ? [] : name,
  )
  const nested = await Promise.all(inner.map((name) => commandsOf([...path, name])))
  const usage = /^Usage: (.*)/.exec(stdout)[1].replace(" [options]", "")
  return Object.assign({ [usage]: flags.filter((flag) => !flag.includes("--help")) }, ...nested)
}

/** Each route's holder, status and parameters, as the OpenAPI document gives them. */
export const routesOf = ({ paths }) =>
  Object.fromEntries(
    Object.entries(paths).flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, { "x-access": access, parameters, responses }]) => {
        const named = parameters
          .filter((each) => each.in !== "path")
          .map(({ name, required }) => (required ? name : `${name}?`))
        return [`${method.toUpperCase()} ${path}`, [access, Object.keys(responses)[0], ...named].join(" ")]
      }),
    ),
  )
