import { defineTransport, type Plugin } from "@mcpstore/plugin"
import * as Schema from "effect/Schema"
import { launch } from "./launch.js"
import { makeWire } from "./wire.js"

const Options = Schema.Struct({
  command: Schema.NonEmptyString,
  args: Schema.optionalKey(Schema.Array(Schema.String)),
  cwd: Schema.optionalKey(Schema.String),
  env: Schema.optionalKey(Schema.Record(Schema.String, Schema.String)),
  inheritEnv: Schema.optionalKey(Schema.Union([Schema.Boolean, Schema.Array(Schema.String)])),
})

/** Runs a server as a local process, and ends its whole process tree with it. */
export const stdioTransport: Plugin = defineTransport({
  name: "stdio",
  options: Options,
  infer: ({ command }) => command !== undefined,
  open: async (options, context) => makeWire(await launch(options, context.baseDir), context),
})
