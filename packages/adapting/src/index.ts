// What adapters share: a tool's schema, description and result in the form that a model takes.
export { importPeer } from "./importPeer.js"
export type { MediaKind, ModelPart } from "./modelContent.js"
export { type ModelSchema, modelSchema, type ModelSchemaOptions, type SchemaProfile } from "./modelSchema.js"
export type { ModelCall, ModelTool } from "./ModelTool.js"
export type { AdapterOptions } from "./options.js"
export { type ToolConverter, toolConverter } from "./toolConverter.js"
