/** Characters that cannot be seen, that reorder text, or that steer a terminal. */
const UNSEEN = /[\p{Cc}\p{Cf}\p{Co}\p{Cs}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}\u2800]|[^\P{Zs} ]/gu

const escaped = (character: string): string =>
  character
    .split("")
    .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`)
    .join("")

/** One line in which a reviewer sees every character. Within a JSON string, the escapes mean the same. */
export const visible = (text: string): string => text.replace(UNSEEN, escaped)
