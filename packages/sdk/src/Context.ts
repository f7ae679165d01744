import type * as K from "@mcpstore/kernel"

export interface ResourceOptions extends K.CallOptions {
  /** The service to ask, where two offer the same URI. */
  readonly service?: string
}

export interface Calls {
  /** Takes a listed name, or a server's own tool name if that is unique in the view. It gives the result as sent. */
  callTool(name: string, args?: K.Arguments, options?: K.CallOptions): Promise<K.CallToolResult>
  /** The same as `callTool`. */
  useTool(name: string, args?: K.Arguments, options?: K.CallOptions): Promise<K.CallToolResult>
  readResource(uri: string, options?: ResourceOptions): Promise<K.ReadResourceResult>
  getPrompt(name: string, args?: Readonly<Record<string, string>>, options?: K.CallOptions): Promise<K.GetPromptResult>
}

export interface Control {
  /** Waits until each service has a tool list or has failed its first attempt. After `timeoutMs` it waits no longer. */
  ready(options?: K.WaitOptions): Promise<void>
  /** Waits for a state, `healthy` by default, for up to the service's start timeout. */
  waitService(name: string, options?: K.WaitOptions & { readonly state?: K.ServiceState }): Promise<K.ServiceInfo>
  /** Starts a new server and then retires the old one, which keeps serving if the new one fails. */
  restartService(name: string): Promise<void>
  /** Drains and stops it, until a restart or an edit of its definition. No file changes. */
  stopService(name: string): Promise<void>
  /** Probes each running service, or the one named, and gives their states. */
  checkServices(name?: string): Promise<Array<K.ServiceInfo>>
  /** Fetches the lists of each running service, or of the one named. */
  refreshTools(name?: string): Promise<void>
  /** Gives the address that the user must open, or no address if the login needed no visit. */
  beginLogin(name: string, options: { readonly redirectUri: string }): Promise<{ readonly url: string | undefined }>
  /** Takes the address that the user's browser came back to, and connects. */
  finishLogin(name: string, callbackUrl: string | URL): Promise<void>
  /** Forgets the service's credentials. */
  logout(name: string): Promise<void>
}

export interface MonitoringReads {
  getStats(filter?: K.StatsFilter): Promise<K.Stats>
  listCalls(filter?: K.CallFilter): Promise<ReadonlyArray<K.CallRecord>>
  listAlerts(): Promise<ReadonlyArray<K.Alert>>
}

/** A write resolves once it is saved and visible. */
export interface Writes {
  /** Adding the same definition again changes nothing. A different one is a `Conflict` unless `replace` is true. */
  addService(input: K.ServiceInput, options?: { readonly replace?: boolean }): Chain
  updateService(name: string, definition: K.ServiceDefinition): Chain
  /** Maps such as `env` are merged key by key, and `null` removes a key. */
  patchService(name: string, partial: K.ServicePatch): Chain
  /** Removes its bindings too. */
  deleteService(name: string): Chain
  /** Removes an agent's own services and private client, or for the store everything, after saving a backup. */
  resetConfig(): Chain
}

/** What one agent, one tenant or the store itself can see and do. */
export interface Context extends K.Reads, Calls, Control, MonitoringReads, Writes {
  readonly for: K.Adapt
}

export type Later<T> = {
  [M in keyof T]: T[M] extends (...args: infer A) => infer R ? (...args: A) => Promise<Awaited<R>> : never
}

/**
 * A Promise of the context, on which more can be chained. A read or call that ends the chain first waits for the
 * services that it added. A failed link rejects the chain once and skips the rest.
 */
export interface Chain extends Promise<Context>, ChainLinks {}

export interface ChainLinks extends Writes, Later<K.Reads>, Calls, Control, MonitoringReads {
  for<Out, Options>(adapter: K.Adapter<string, Out, Options>, options?: NoInfer<Options>): { listTools(): Promise<Out> }
  for(name: string, options?: unknown): { listTools(): Promise<unknown> }
}
