// The client that the conformance suite starts. It is one ordinary user of the library, whatever the scenario: it adds
// the server, logs in when told to, and uses everything that is listed.
import { setupStore } from "mcpstore"

const MAX_LOGINS = 3
const REDIRECT_URI = "http://127.0.0.1:3000/callback"
/** The suite's authorization servers expect this document's address as a client id, and never fetch it. */
const CLIENT_METADATA_URL = "https://conformance-test.local/client-metadata.json"

const given = JSON.parse(process.env.MCP_CONFORMANCE_CONTEXT ?? "{}")
const oauth = { clientId: given.client_id, clientSecret: given.client_secret, issuer: given.issuer }

const SAMPLES = { string: "text", number: 2, integer: 2, boolean: true, array: [], object: {} }

const sampleOf = ({ properties = {}, required = [] }) =>
  Object.fromEntries(required.map((name) => [name, SAMPLES[properties[name]?.type] ?? "text"]))

const store = await setupStore({
  config: {
    mcpServers: { suite: { url: process.argv.at(-1), oauth: { ...oauth, clientMetadataUrl: CLIENT_METADATA_URL } } },
  },
  onElicitation: ({ requestedSchema }) => ({ action: "accept", content: sampleOf(requestedSchema) }),
})
const context = store.forStore()

/** Plays the browser. The suite's login pages redirect at once, and the callback is read and not followed. */
const logIn = async () => {
  const { url } = await context.beginLogin("suite", { redirectUri: REDIRECT_URI })
  if (!["localhost", "127.0.0.1"].includes(new URL(url).hostname)) throw new Error(`${url} is not the suite's own.`)
  const page = await fetch(url, { redirect: "manual" })
  await context.finishLogin("suite", page.headers.get("location"))
}

const useEverything = async () => {
  if (context.getService("suite").state !== "healthy") await context.refreshTools("suite")
  const calls =
    given.toolCalls ?? context.listTools().map(({ name, inputSchema }) => ({ name, arguments: sampleOf(inputSchema) }))
  const outcomes = await Promise.allSettled([
    ...calls.map((call) => context.callTool(call.name, call.arguments)),
    ...context.listResources().map(({ uri }) => context.readResource(uri)),
    ...context.listPrompts().map(({ name }) => context.getPrompt(name)),
  ])
  // An error in MCP's own terms is an answer: some of the suite's servers list a tool that they cannot run.
  const failure = outcomes.find(({ reason }) => reason && reason.rpc === undefined)
  if (failure) throw failure.reason
}

for (let logins = 0; ; logins++) {
  try {
    await useEverything()
    break
  } catch (error) {
    if (error.code !== "LoginRequired" || logins === MAX_LOGINS) throw error
    await logIn()
  }
}
await store.close()
