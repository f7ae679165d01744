// Our transports, for others to build on. It is published as `mcpstore/transports`.
export { http } from "@mcpstore/transport-http"
export { stdio } from "@mcpstore/transport-stdio"
