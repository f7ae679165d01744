// Compiled and then run, in a project with the optional peers installed.
import { generateText } from "ai"
import * as Effect from "effect/Effect"
import { type Context, setupStore } from "mcpstore"
import { aiSdk } from "mcpstore/ai-sdk"
import { layer, Store } from "mcpstore/effect"
import { langchain } from "mcpstore/langchain"
import { openaiAgents } from "mcpstore/openai-agents"
import { otel } from "mcpstore/otel"
import { defineAdapter } from "mcpstore/plugin"
import { postgres } from "mcpstore/postgres"
import { stdioServer } from "mcpstore/testing"
import { http, stdio } from "mcpstore/transports"

/** An import that does not resolve inside our declarations would leave its type as `any`, with no error. */
const typed = <T>(value: T & (0 extends 1 & T ? never : unknown)): T => value

export const withAiSdk = (context: Context) =>
  generateText({ model: "any", prompt: "", tools: typed(context.for(aiSdk).listTools()) })
export const withPostgres = (url: string) => setupStore({ source: typed(postgres({ url })) })

const config = { mcpServers: { calc: stdioServer({ tools: ["add"] }) } }
const own = defineAdapter({ name: "own", convert: (tools) => tools.map(({ name }) => name) })
const store = await setupStore({ config, plugins: [typed(otel())] })
const context = store.forStore()
const names: Record<string, ReadonlyArray<string>> = {
  own: typed(context.for(own).listTools()),
  aiSdk: Object.keys(typed(context.for(aiSdk).listTools())),
  langchain: typed(context.for(langchain).listTools()).map((tool) => typed(tool).name),
  openaiAgents: typed(context.for(openaiAgents).listTools()).map((tool) => typed(tool).name),
}
await store.close()

const listing = Store.useSync((inEffect) => typed(inEffect.forStore().listTools()).map(({ name }) => name))
names.effect = await Effect.runPromise(Effect.provide(listing, layer({ config })))
console.log(JSON.stringify(names))

export const wrapped = [http, stdio]
