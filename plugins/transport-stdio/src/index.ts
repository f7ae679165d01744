import { defineTransport, type OptionsSchema, type Plugin, type TransportContext, type Wire } from "@mcpstore/plugin"
import * as Schema from "effect/Schema"
import { launch, type StdioOptions } from "./launch.js"
import { makeWire } from "./wire.js"

const Options = Schema.Struct({
  command: Schema.NonEmptyString,
  args: Schema.optionalKey(Schema.Array(Schema.String)),
  cwd: Schema.optionalKey(Schema.String),
  env: Schema.optionalKey(Schema.Record(Schema.String, Schema.String)),
  inheritEnv: Schema.optionalKey(Schema.Union([Schema.Boolean, Schema.Array(Schema.String)])),
  unsetEnv: Schema.optionalKey(Schema.Array(Schema.String)),
})

export type { StdioOptions }

/** Runs a server as a local process, and ends its whole process tree with it, even if the host is killed. */
export const stdio: {
  readonly options: OptionsSchema<StdioOptions>
  readonly open: (options: StdioOptions, context: TransportContext) => Promise<Wire>
} = {
  options: Options,
  open: async (options, context) => makeWire(await launch(options, context.baseDir), context),
}

export const stdioTransport: Plugin = defineTransport({
  ...stdio,
  name: "stdio",
  infer: ({ command }) => command !== undefined,
})
