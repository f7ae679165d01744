import { fileURLToPath } from "node:url"

/** The folder of the built page: `index.html` and the files that it names. */
export const dashboardRoot: string = fileURLToPath(new URL("./public", import.meta.url))
