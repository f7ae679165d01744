/** The tab that a provider sends back has no token, so it hands its address to the one that began the login. */
export const openLoginChannel = (): BroadcastChannel => new BroadcastChannel("mcpstore.login")
