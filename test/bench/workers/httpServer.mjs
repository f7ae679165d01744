import { startHttpServer } from "../../../dist/test-server/index.js"

const server = await startHttpServer(JSON.parse(process.argv[2]))
console.log(server.url)
process.stdin.on("end", () => process.exit()).resume()
