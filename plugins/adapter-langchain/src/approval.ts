import type { ModelTool } from "@mcpstore/plugin"
import type { HITLRequest, HITLResponse, Runtime } from "langchain"

type Verdict = { readonly args: unknown; readonly refusal?: undefined } | { readonly refusal: string }

/**
 * Pauses the graph with the request that LangChain's human-in-the-loop middleware makes, so the same clients can answer.
 * Anything but a clear yes is a refusal.
 */
export const askApproval = (
  { name }: ModelTool,
  args: Record<string, unknown>,
  interrupt: Runtime["interrupt"],
): Verdict => {
  if (!interrupt) throw new Error(`The tool "${name}" needs approval, which only a LangGraph run can ask for.`)
  const request: HITLRequest = {
    actionRequests: [{ name, args, description: `The tool ${name} needs approval.` }],
    reviewConfigs: [{ actionName: name, allowedDecisions: ["approve", "edit", "reject"] }],
  }
  const response = interrupt(request) as Partial<HITLResponse> | null | undefined
  const decision = response?.decisions?.[0]
  if (decision?.type === "approve") return { args }
  if (decision?.type === "edit" && decision.editedAction?.name === name) return { args: decision.editedAction.args }
  return { refusal: (decision?.type === "reject" && decision.message) || `The call of ${name} was not approved.` }
}
