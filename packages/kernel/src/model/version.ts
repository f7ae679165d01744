/** How mcpstore names itself to servers and clients. A test keeps it equal to the package's version. */
export const product = { name: "mcpstore", version: "0.1.0" } as const
