import { useId } from "preact/hooks"
import { exactJson } from "../data/json.js"
import { Icon } from "../parts/Icon.js"
import { type FieldValue, isBlank, itemsIn, membersIn, textIn } from "./entry.js"
import type { Property, Shape } from "./shape.js"

interface Editing {
  readonly entry: FieldValue
  readonly onChange: (entry: FieldValue) => void
}

const wordFor = (value: unknown): string => (typeof value === "string" ? value : exactJson.stringify(value))

const typeOf = (shape: Shape): string => {
  if (shape.kind === "number") return shape.whole ? "integer" : "number"
  if (shape.kind === "choice" && shape.options.every((option) => typeof option === "boolean")) return "boolean"
  return { text: "text", json: "JSON", choice: "choice", list: "list", group: "object" }[shape.kind]
}

const Control = ({ shape, required, entry, onChange, id }: Property & Editing & { readonly id: string }) => {
  const hint = shape.fallback === undefined ? undefined : `Default: ${wordFor(shape.fallback)}`
  const shared = {
    id,
    required,
    value: textIn(entry),
    "aria-describedby": shape.description && `${id}-note`,
    onInput: ({ currentTarget }: { readonly currentTarget: { readonly value: string } }) =>
      onChange(currentTarget.value),
  }
  if (shape.kind === "choice")
    return (
      <select {...shared}>
        <option value="">{hint ?? (required ? "Choose" : "Not set")}</option>
        {shape.options.map((option, index) => (
          <option key={index} value={exactJson.stringify(option)}>
            {wordFor(option)}
          </option>
        ))}
      </select>
    )
  if (shape.kind === "number") {
    const { whole, min, max } = shape
    // Steps count from the minimum, so an integer's must be whole.
    const least = whole && min !== undefined ? Math.ceil(min) : min
    return <input {...shared} type="number" step={whole ? 1 : "any"} min={least} max={max} placeholder={hint} />
  }
  return (
    <textarea {...shared} class={shape.kind === "json" ? "mono" : ""} rows={1} spellcheck={false} placeholder={hint} />
  )
}

/** `needed` is false in an optional group that is still blank, where nothing is required yet. */
export const Members = (props: Editing & { readonly members: ReadonlyArray<Property>; readonly needed: boolean }) => {
  const entries = membersIn(props.entry)
  return (
    <>
      {props.members.map((member) => (
        <Field
          key={member.name}
          {...member}
          required={props.needed && member.required}
          entry={entries.get(member.name)}
          onChange={(entry) => props.onChange(new Map(entries).set(member.name, entry))}
        />
      ))}
    </>
  )
}

const Items = ({ name, shape, entry, onChange }: Editing & Omit<Property, "required">) => {
  const items = itemsIn(entry)
  return (
    <>
      {items.map((item, index) => (
        <div key={index} class="item">
          <Field
            name={`${name} ${index + 1}`}
            shape={shape}
            required
            entry={item}
            onChange={(changed) => onChange(items.with(index, changed))}
          />
          <button
            type="button"
            class="plain"
            aria-label={`Remove ${name} ${index + 1}`}
            onClick={() => onChange(items.toSpliced(index, 1))}
          >
            <Icon name="close" />
          </button>
        </div>
      ))}
      <div>
        <button type="button" onClick={() => onChange([...items, undefined])}>
          <Icon name="plus" /> Add to {name}
        </button>
      </div>
    </>
  )
}

const Field = (props: Property & Editing) => {
  const { name, shape, required, entry, onChange } = props
  const id = useId()
  const type = <span class="muted small">{required ? `${typeOf(shape)}, required` : typeOf(shape)}</span>
  const note = shape.description && (
    <p id={`${id}-note`} class="muted small">
      {shape.description}
    </p>
  )
  if (shape.kind === "group" || shape.kind === "list")
    return (
      <fieldset class="stack">
        <legend>
          <span class="field-name mono">{name}</span> {type}
        </legend>
        {note}
        {shape.kind === "group" ? (
          <Members members={shape.members} needed={required || !isBlank(entry)} entry={entry} onChange={onChange} />
        ) : (
          <Items name={name} shape={shape.item} entry={entry} onChange={onChange} />
        )}
      </fieldset>
    )
  return (
    <div class="field">
      <div>
        <label class="field-name mono" for={id}>
          {name}
        </label>{" "}
        {type}
      </div>
      <Control {...props} id={id} />
      {note}
    </div>
  )
}
