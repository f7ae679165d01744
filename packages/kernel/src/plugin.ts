// What plugins, ours included, may import. It is published as `mcpstore/plugin`.
export {
  type Adapted,
  Adapter,
  type AdapterContext,
  defineAdapter,
  type LiveView,
  type ToolHandle,
} from "./plugin/Adapter.js"
export { ConfigFormat, defineFormat, type Edit, type FormatDefinition, FormatError } from "./plugin/ConfigFormat.js"
export {
  type Commit,
  ConfigSource,
  type ConfigSourceService,
  type Document,
  type Documents,
  type Role,
  type Step,
} from "./plugin/ConfigSource.js"
export {
  type CallStart,
  defineMonitor,
  Monitor,
  type MonitorContext,
  type MonitorDefinition,
  type MonitorHooks,
} from "./plugin/Monitor.js"
export { definePlugin, type PluginDefinition, type PluginFactory } from "./plugin/definePlugin.js"
export { apiVersion, type Plugin, Registry } from "./plugin/Registry.js"
export { type StateArea, StateError, StateStore, type StateStoreService } from "./plugin/StateStore.js"
export { type TenantChange, TenantNews, type TenantNewsService } from "./plugin/TenantNews.js"
export {
  type AuthHeaders,
  ConnectError,
  type Credentials,
  defineTransport,
  type Login,
  Transport,
  type TransportContext,
  type TransportDefinition,
  type Wire,
  type WireEnding,
  type WireFailure,
} from "./plugin/Transport.js"

export type { OptionsSchema } from "./model/check.js"
export type { ConnectionDefinition } from "./model/definition.js"
export { type Position, positionsIn } from "./model/diagnostic.js"
export { ConfigError, Conflict, isStoreError, PluginError, ReadOnly, type StoreError } from "./model/errors.js"
export { CallInterrupted, ServiceUnavailable, type SourceWriteError } from "./model/errors.js"
export type { EventOf, StoreEvent } from "./model/events.js"
export type { Path } from "./model/json.js"
export { limits } from "./model/limits.js"
export type { Arguments, CallOptions, CallToolResult, Progress, Tool } from "./model/mcp.js"
export type {
  Alert,
  CallFilter,
  CallOutcome,
  CallRecord,
  Figures,
  MonitorQueries,
  ProcessUsage,
  ServerUsage,
  StateRecord,
  Stats,
  StatsFilter,
  Viewer,
} from "./model/monitoring.js"
export { importPeer } from "./plugin/adapting/importPeer.js"
export type { MediaKind, ModelPart } from "./plugin/adapting/modelContent.js"
export {
  type ModelSchema,
  modelSchema,
  type ModelSchemaOptions,
  type SchemaProfile,
} from "./plugin/adapting/modelSchema.js"
export type { ModelCall, ModelTool } from "./plugin/adapting/ModelTool.js"
export type { AdapterOptions } from "./plugin/adapting/options.js"
export { type ToolConverter, toolConverter } from "./plugin/adapting/toolConverter.js"
export type { AgentInfo, ServiceInfo, ServiceState, StoreStatus } from "./model/service.js"
