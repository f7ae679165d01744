import type * as Mcp from "@modelcontextprotocol/client"
import type * as Effect from "effect/Effect"
import type { Staged } from "../catalog/stages.js"
import type { VisibleService } from "../catalog/VisibleService.js"
import type { CallError } from "../model/errors.js"
import type { PlainObject } from "../model/json.js"
import type { Arguments, RelayOptions } from "../model/mcp.js"

export type Method = "tools/call" | "resources/read" | "prompts/get" | "completion/complete"

/** What a name stands for. The stages are put together once for each. */
export interface Callee {
  readonly service: VisibleService
  /** Absent for a resource or a prompt. */
  readonly tool?: Staged<Mcp.Tool> | undefined
}

/** One request on its way to a server. A stage that changes it passes on a copy. */
export interface Call {
  readonly method: Method
  /** Undefined for the store's own calls. */
  readonly agent: string | undefined
  readonly service: VisibleService
  /** What the caller asked for. */
  readonly name: string
  /** The server's own name for the tool or prompt, or the resource's URI. */
  readonly target: string
  readonly arguments: Arguments
  readonly options: RelayOptions
}

export type Handler = (call: Call) => Effect.Effect<PlainObject, CallError>

/** Puts itself in front of `next`. With nothing to do for this callee it gives `next`, and so costs nothing. */
export type Stage = (next: Handler, callee: Callee) => Handler
