import { useState } from "preact/hooks"
import { asJson } from "../format.js"
import { Callout } from "../parts/layout.js"
import { type Draft, draft, type Version } from "./draft.js"
import { type Choices, type Clash, merge } from "./merge.js"
import { parseConfig } from "./syntax.js"

interface ClashProps {
  readonly clash: Clash
  readonly choices: Choices
  readonly onChoose: (choices: Choices) => void
}

const sides = [
  ["mine", "Yours"],
  ["theirs", "The other edit"],
] as const

const Question = ({ clash, choices, onChoose }: ClashProps) => (
  <fieldset class="stack">
    <legend>
      Both changed <code>{clash.path.join(".")}</code>
    </legend>
    {sides.map(([side, title]) => (
      <div key={side}>
        <label class="check">
          <input
            type="radio"
            name={clash.id}
            checked={choices.get(clash.id) === side}
            onChange={() => onChoose(new Map(choices).set(clash.id, side))}
          />
          {title}
        </label>
        <pre class="output">{clash[side] === undefined ? "Removed" : asJson(clash[side])}</pre>
      </div>
    ))}
  </fieldset>
)

interface Props {
  readonly edit: Draft
  readonly latest: Version
  /** The draft is no config, so it cannot be compared. */
  readonly broken: boolean
}

/** For a draft whose config has changed under it. */
export const CarryOver = ({ edit, latest, broken }: Props) => {
  const [choices, setChoices] = useState<Choices>(new Map())
  const mine = broken ? edit.base.config : parseConfig(edit.text)
  const { value, clashes } = merge({ base: edit.base.config, mine, theirs: latest.config }, choices)
  const carry = (): void => draft.set(asJson(value) === latest.text ? undefined : { base: latest, text: asJson(value) })
  return (
    <>
      <Callout tone="warn" title="The config changed while you were editing">
        It is now at revision <code>{latest.revision}</code>. Carry your changes over to that, or discard them.
      </Callout>
      {clashes.map((clash) => (
        <Question key={clash.id} clash={clash} choices={choices} onChoose={setChoices} />
      ))}
      <div>
        <button class="primary" disabled={broken || clashes.some(({ id }) => !choices.has(id))} onClick={carry}>
          Carry over my changes
        </button>
      </div>
    </>
  )
}
