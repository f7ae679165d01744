import { useState } from "preact/hooks"
import { count } from "../format.js"

/** Laying out megabytes of text would hold the page up. */
const FIRST_CHARACTERS = 50_000

/** Text from a server or a caller, exactly as it is. */
export const Output = ({ text }: { readonly text: string }) => {
  const [whole, setWhole] = useState(false)
  return (
    <div>
      <pre class="output" tabIndex={0}>
        {whole ? text : text.slice(0, FIRST_CHARACTERS)}
      </pre>
      {!whole && text.length > FIRST_CHARACTERS && (
        <button class="more" onClick={() => setWhole(true)}>
          Show all {count(text.length)} characters
        </button>
      )}
    </div>
  )
}
