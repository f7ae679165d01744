import { entriesOf, isList, own, type PlainObject, product } from "@mcpstore/kernel"
import * as Schema from "effect/Schema"
import type { Route } from "./Route.js"
import type { Access } from "./tokens.js"

const Problem = Schema.Struct({
  type: Schema.String,
  title: Schema.String,
  status: Schema.Int,
  detail: Schema.String,
  code: Schema.String,
})

const holders: Readonly<Record<Access, string>> = {
  admin: "Needs the admin token.",
  viewer: "Needs the admin token or a viewer's.",
  agent: "Needs the admin token or that agent's.",
}

const jsonSchemaOf = (schema: Schema.Top): PlainObject =>
  Schema.toJsonSchemaDocument(schema, { onExcessProperty: "error" }).schema

const parametersOf = ({ path, query, ifMatch }: Route): Array<PlainObject> => {
  const fields = query && jsonSchemaOf(query)
  const required = own(fields, "required")
  const text = { type: "string" }
  return [
    ...[...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => ({ name, in: "path", required: true, schema: text })),
    ...entriesOf(own(fields, "properties")).map(([name, schema]) => ({
      name,
      in: "query",
      required: isList(required) && required.includes(name),
      schema,
    })),
    ...(ifMatch ? [{ name: "If-Match", in: "header", required: ifMatch === "required", schema: text }] : []),
  ]
}

const operationOf = (route: Route): PlainObject => {
  const { method, path, summary, tag, access, body, status = 200, produces = "application/json" } = route
  const words = path.split(/[^a-z]+/).filter((word) => word !== "api")
  return {
    operationId: method.toLowerCase() + words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join(""),
    summary,
    description: holders[access],
    tags: [tag],
    "x-access": access,
    parameters: parametersOf(route),
    ...(body && { requestBody: { required: true, content: { "application/json": { schema: jsonSchemaOf(body) } } } }),
    responses: {
      [status]: { description: "Success", ...(status !== 204 && { content: { [produces]: {} } }) },
      default: { $ref: "#/components/responses/Problem" },
    },
  }
}

/** Made from the routes that are served and the schemas that check their requests. */
export const openApiDocument = (routes: ReadonlyArray<Route>): PlainObject => {
  const paths = new Map<string, PlainObject>()
  for (const route of routes)
    paths.set(route.path, { ...paths.get(route.path), [route.method.toLowerCase()]: operationOf(route) })
  return {
    openapi: "3.1.0",
    info: { title: product.name, version: product.version },
    security: [{ token: [] }],
    paths: Object.fromEntries(paths),
    components: {
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
      responses: {
        Problem: {
          description: "An RFC 9457 problem document",
          content: { "application/problem+json": { schema: { ...jsonSchemaOf(Problem), additionalProperties: true } } },
        },
      },
    },
  }
}
