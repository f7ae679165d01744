// The folders that a server is told it may work in.
import { basename } from "node:path"
import { pathToFileURL } from "node:url"
import type * as Mcp from "@modelcontextprotocol/client"

export type RootList = ReadonlyArray<Mcp.Root>

export interface Roots {
  /** Set if the config gives them. */
  readonly fixed?: RootList
  /** Nothing until a client has told its own. */
  readonly current: () => RootList | undefined
  /** Gives the function that unsubscribes. */
  readonly watch: (changed: () => void) => () => void
}

export const fixedRoots = (folders: ReadonlyArray<string>): Roots => {
  const fixed = folders.map((folder) => ({ uri: pathToFileURL(folder).href, name: basename(folder) }))
  return { fixed, current: () => fixed, watch: () => () => undefined }
}
