// The fixture's tools that ask the client something. In the legacy era the SDK turns their results into requests.
import { CLIENT_CAPABILITIES_META_KEY, inputRequired, inputResponse } from "@modelcontextprotocol/server"

const form = (message, properties) => ({
  method: "elicitation/create",
  params: { message, requestedSchema: { type: "object", properties } },
})
const field = (name, type = "string") => form(`Give the ${name}.`, { [name]: { type } })
const sampling = (text) =>
  inputRequired.createMessage({ maxTokens: 100, messages: [{ role: "user", content: { type: "text", text } }] })
const roots = inputRequired.listRoots()

const answered = (questions, { inputResponses }) =>
  Object.keys(questions).every((key) => inputResponse(inputResponses, key).kind !== "missing")
const report = ({ inputResponses }, note) => ({ type: "text", text: `${note}: ${JSON.stringify(inputResponses)}` })

const asks = (questionsFor) => (args, request) => {
  const inputRequests = questionsFor(args, request)
  return answered(inputRequests, request) ? { content: [report(request, "Answers")] } : inputRequired({ inputRequests })
}

/** Asks round by round, and keeps the number of the round in signed state. */
const asksInRounds =
  (...rounds) =>
  async (_, request) => {
    const asked = request.requestState()?.round
    const round = asked === undefined ? 0 : asked + Number(answered(rounds[asked], request))
    if (round === rounds.length) return { content: [report(request, "state-ok")] }
    return inputRequired({ inputRequests: rounds[round], requestState: await request.mint({ round }) })
  }

const titled = (...values) => values.map((value) => ({ const: value, title: value.toUpperCase() }))

export const askingTools = {
  test_sampling: asks(({ prompt }) => ({ reply: sampling(prompt) })),
  test_elicitation: asks(({ message }) => ({
    user: form(message, { username: { type: "string" }, email: { type: "string" } }),
  })),
  test_elicitation_sep1034_defaults: asks(() => ({
    profile: form("Check these.", {
      name: { type: "string", default: "John Doe" },
      age: { type: "integer", default: 30 },
      score: { type: "number", default: 95.5 },
      status: { type: "string", enum: ["active", "inactive", "pending"], default: "active" },
      verified: { type: "boolean", default: true },
    }),
  })),
  test_elicitation_sep1330_enums: asks(() => ({
    choices: form("Choose.", {
      untitledSingle: { type: "string", enum: ["option1", "option2", "option3"] },
      titledSingle: { type: "string", oneOf: titled("value1", "value2", "value3") },
      legacyEnum: { type: "string", enum: ["opt1", "opt2", "opt3"], enumNames: ["One", "Two", "Three"] },
      untitledMulti: { type: "array", items: { type: "string", enum: ["option1", "option2", "option3"] } },
      titledMulti: { type: "array", items: { anyOf: titled("value1", "value2", "value3") } },
    }),
  })),
  test_missing_capability: asks(() => ({ reply: sampling("Say anything.") })),
  test_streaming_elicitation: asks(() => ({ user_name: field("name") })),
  test_input_required_result_elicitation: asks(() => ({ user_name: field("name") })),
  test_input_required_result_sampling: asks(() => ({ capital_question: sampling("Name the capital of France.") })),
  test_input_required_result_list_roots: asks(() => ({ client_roots: roots })),
  test_input_required_result_capabilities: asks((_, { envelope }) => {
    const declared = envelope[CLIENT_CAPABILITIES_META_KEY]
    return {
      ...(declared.elicitation && { user_name: field("name") }),
      ...(declared.sampling && { greeting: sampling("Greet me.") }),
    }
  }),
  test_input_required_result_request_state: asksInRounds({ confirm: field("ok", "boolean") }),
  test_input_required_result_tampered_state: asksInRounds({ confirm: field("ok", "boolean") }),
  test_input_required_result_multi_round: asksInRounds({ step1: field("name") }, { step2: field("color") }),
  test_input_required_result_multiple_inputs: asksInRounds({
    user_name: field("name"),
    greeting: sampling("Greet me."),
    client_roots: roots,
  }),
}

export const askingPrompt = (_, request) => {
  const inputRequests = { user_context: field("context") }
  if (!answered(inputRequests, request)) return inputRequired({ inputRequests })
  return { messages: [{ role: "user", content: report(request, "Context") }] }
}
