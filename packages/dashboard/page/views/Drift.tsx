import type { ServiceInfo } from "@mcpstore/schemas"
import { request } from "../data/client.js"
import { useQuery } from "../data/useQuery.js"
import { shellWord } from "../format.js"
import { useFirst } from "../parts/controls.js"
import { Card, Loaded } from "../parts/layout.js"

const tones = new Map([
  ["+", "toned good"],
  ["-", "toned bad"],
  ["~", "toned warn"],
])

const Diff = ({ lines }: { readonly lines: ReadonlyArray<string> }) => {
  const [shown, more] = useFirst(lines, 100)
  return (
    <div>
      <pre class="output diff" tabIndex={0}>
        {shown.map((line, index) => (
          <div key={index} class={tones.get(line.charAt(0))}>
            {line}
          </div>
        ))}
      </pre>
      {more}
    </div>
  )
}

export const Drift = ({ service: { key: name } }: { readonly service: ServiceInfo }) => {
  const query = useQuery((signal) => request("GET /api/services/{name}/drift", { name, signal }), [name], {
    on: ["toolsDrifted", "configAccepted"],
    everyMs: 10_000,
  })
  return (
    <Card title="Drift" aside={<span class="badge dotted warn">Differs from the lock</span>}>
      <div class="card-body stack">
        <Loaded query={query}>{({ lines }) => <Diff lines={lines} />}</Loaded>
        <p>
          To accept this, run <code>mcpstore lock {shellWord(name)}</code> and commit the lockfile.
        </p>
      </div>
    </Card>
  )
}
