import { openLoginChannel } from "./channel.js"

// oxlint-disable-next-line unicorn/require-post-message-target-origin -- a channel never leaves its origin
openLoginChannel().postMessage(location.href)
history.replaceState(null, "", location.pathname)
