export const pendingAdapting = true
