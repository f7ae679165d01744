import {
  type AdapterContext,
  type Arguments,
  type CallToolResult,
  codeOf,
  isPlainObject,
  isStoreError,
  messageOf,
  type Progress,
  quote,
  type Tool,
  type ToolHandle,
} from "@mcpstore/kernel/contracts"
import { type GivenApproval, noteQuestion, redeem, wasAsked } from "./approvals.js"
import { withParameters } from "./description.js"
import { modelArguments } from "./modelArguments.js"
import { modelContent, type ModelPart, modelText } from "./modelContent.js"
import { type ModelSchema, modelSchema, type SchemaProfile } from "./modelSchema.js"
import type { Settings } from "./options.js"

export interface ModelCall {
  readonly signal?: AbortSignal | undefined
  /** The framework's id for this call. */
  readonly toolCallId?: string | undefined
  /** The framework's own listener, if it has one. The `onProgress` option is told as well. */
  readonly onProgress?: ((progress: Progress) => void) | undefined
  /** Only if the framework holds its user's yes to this call. Without one, a rule that asks turns to `onApproval`. */
  readonly approval?: GivenApproval | undefined
}

/** For a framework that can ask its user. `question` is an id that the answer can be found by, such as the call's. */
interface Approvals {
  /** Whether the `approval` option or a rule could ask about any call. Rules change, so do not keep the answer. */
  readonly possible: () => boolean
  /** Whether either asks about this one. */
  readonly needed: (args: unknown) => boolean
  /** Notes that the user is being asked. The answer is then good for these arguments, once, and for a time. */
  readonly asked: (question: string, args: unknown, part?: string) => void
  readonly wasAsked: (question: string, args: unknown, part?: string) => boolean
}

/** A tool made ready for a model, with the adapter's options applied. What is left to do is the framework's own. */
export interface ModelTool {
  readonly name: string
  readonly description: string
  /** Shared with other conversions of this tool. */
  readonly inputSchema: ModelSchema
  readonly definition: Tool
  /**
   * The arguments that will be sent: JSON text is parsed where the schema allows no string. `needsApproval` and `call`
   * do this themselves, so it is for a framework that checks or shows arguments first.
   */
  readonly readArguments: (args: unknown) => unknown
  /** What the `approval` option says. Absent if it asks about no call of this tool. */
  readonly needsApproval: ((args: unknown) => boolean) | undefined
  readonly approvals: Approvals
  /** It rejects only on an abort. Any other failure is a result with `isError`, for the model to read. */
  readonly call: (args: unknown, call?: ModelCall) => Promise<CallToolResult>
  /** What the model is shown of a result: a string if that is all text. */
  readonly content: (result: CallToolResult) => string | Array<ModelPart>
  /** A result with no media, which is the only form in which every provider takes an error. */
  readonly text: (result: CallToolResult) => string
}

interface Prepared {
  readonly schema: ModelSchema
  readonly warnings: ReadonlyArray<string>
}

/** By definition and not by handle, so that a tool is repaired once however many agents have it. */
const schemas: Readonly<Record<SchemaProfile, WeakMap<Tool, Prepared>>> = {
  default: new WeakMap(),
  gemini: new WeakMap(),
}

const prepare = (tool: Tool, profile: SchemaProfile): Prepared => {
  const known = schemas[profile].get(tool)
  if (known) return known
  const warnings: Array<string> = []
  const warn = (message: string): number =>
    warnings.push(`Models see only part of the input schema of ${quote(tool.name)}. ${message}`)
  const prepared = { schema: modelSchema(tool.inputSchema, { profile, warn }), warnings }
  schemas[profile].set(tool, prepared)
  return prepared
}

/** MCP takes a tool to be destructive unless it says otherwise. */
const isDestructive = ({ annotations }: Tool): boolean =>
  annotations?.readOnlyHint !== true && annotations?.destructiveHint !== false

const approvalOf = (tool: Tool, approval: Settings["approval"]): ModelTool["needsApproval"] => {
  if (typeof approval === "function") {
    return (written) => {
      const args = modelArguments(written, tool.inputSchema)
      return approval(tool, isPlainObject(args) ? args : {})
    }
  }
  return approval && isDestructive(tool) ? () => true : undefined
}

const asFailure = (error: unknown, more = ""): CallToolResult => ({
  isError: true,
  content: [{ type: "text", text: messageOf(error) + more }],
  ...(isStoreError(error) && { _meta: { "mcpstore/code": codeOf(error) } }),
})

export const makeModelTool = (handle: ToolHandle, settings: Settings, context: AdapterContext): ModelTool => {
  const { name, definition } = handle
  const { schema, warnings } = prepare(definition, settings.profile)
  for (const warning of warnings) context.warn(warning)
  const title = [definition.title, definition.annotations?.title].find((text) => typeof text === "string")
  const description = definition.description || title || definition.originalName
  const readArguments = (args: unknown): unknown => modelArguments(args, definition.inputSchema)

  // Asking for progress costs the server messages, so it is asked for only when someone listens.
  const listenerFor = ({ onProgress, toolCallId }: ModelCall): ModelCall["onProgress"] => {
    if (!settings.onProgress) return onProgress
    return (progress) => {
      onProgress?.(progress)
      settings.onProgress?.(progress, { tool: definition, toolCallId })
    }
  }

  const needsApproval = approvalOf(definition, settings.approval)
  const ruleAsks = (args: unknown): boolean => isPlainObject(args) && handle.needsApproval?.(args) === true
  const identify = (args: unknown, part: string | undefined): unknown => [name, part, readArguments(args)]

  const call: ModelTool["call"] = (written, asked = {}) => {
    const { signal, approval } = asked
    // The store refuses arguments that are not an object, in words that the model can act on.
    const args = readArguments(written) as Arguments
    const redeemed = approval && redeem(approval, identify(approval.shown, approval.part))
    const approved = redeemed && redeemed.flaw === undefined && { approved: args, approvalAgeMs: redeemed.ageMs }
    return handle.call(args, { signal, onProgress: listenerFor(asked), ...approved }).catch((error: unknown) => {
      if (signal?.aborted) throw error
      const flaw = codeOf(error) === "CallDenied" ? redeemed?.flaw : undefined
      return asFailure(error, flaw && ` The approval that came with the call ${flaw}.`)
    })
  }

  return {
    name,
    definition,
    description: settings.enhanceDescriptions ? withParameters(description, schema) : description,
    inputSchema: schema,
    readArguments,
    needsApproval,
    approvals: {
      possible: () => needsApproval !== undefined || (handle.mayNeedApproval?.() ?? handle.needsApproval !== undefined),
      needed: (args) => needsApproval?.(args) || ruleAsks(readArguments(args)),
      asked: (question, args, part) => noteQuestion(question, identify(args, part)),
      wasAsked: (question, args, part) => wasAsked(question, identify(args, part)),
    },
    call,
    text: modelText,
    content: (result) => {
      const parts = modelContent(result, settings.media)
      return parts.every((part) => part.type === "text") ? parts.map(({ text }) => text).join("\n") : parts
    },
  }
}
