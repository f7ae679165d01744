// Preloaded with --import into a third party's server that takes a port and no host, so that it listens on loopback
// alone. A parent with an IPC channel is told each address.
import net from "node:net"

const { listen } = net.Server.prototype

net.Server.prototype.listen = function (port, ...rest) {
  if (!/^\d+$/.test(String(port))) throw new Error("Only a listener on a bare port can be held to loopback.")
  this.once("listening", () => process.send?.(this.address()))
  // Unlike listen(port, host), this binds at once, and some callers read address() on the next line.
  const handle = net._createServerHandle("127.0.0.1", Number(port), 4)
  return listen.call(this, handle, ...rest.filter((argument) => typeof argument === "function"))
}
