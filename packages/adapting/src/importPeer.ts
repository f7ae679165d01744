import { codeOf, messageOf, PluginError } from "@mcpstore/kernel/contracts"

/** Waits for the import of an optional peer. If a package is missing, the error says what to install. */
export const importPeer = <A>(loading: Promise<A>, packages: string): Promise<A> =>
  loading.catch((error: unknown) => {
    if (codeOf(error) !== "ERR_MODULE_NOT_FOUND") throw error
    throw new PluginError({ message: `A package is missing. Run \`npm install ${packages}\`. (${messageOf(error)})` })
  })
