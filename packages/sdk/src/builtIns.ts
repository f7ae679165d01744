import { jsonFormat } from "@mcpstore/format-json"
import { tomlFormat } from "@mcpstore/format-toml"
import { yamlFormat } from "@mcpstore/format-yaml"
import type { Plugin } from "@mcpstore/kernel"
import { lexicalRanking } from "@mcpstore/ranking-lexical"
import { httpTransport, sseTransport } from "@mcpstore/transport-http"
import { memoryTransport } from "@mcpstore/transport-memory"
import { stdioTransport } from "@mcpstore/transport-stdio"

/** The transports, the formats and the ranking that every store has. */
export const builtIns: ReadonlyArray<Plugin> = [
  stdioTransport,
  httpTransport,
  sseTransport,
  memoryTransport,
  jsonFormat,
  yamlFormat,
  tomlFormat,
  lexicalRanking,
]
