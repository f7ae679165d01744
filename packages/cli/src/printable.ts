/** Text from servers and files, made unable to steer the terminal. Tabs and line breaks stay. */
export const printable = (text: string): string =>
  text.replace(
    /\r(?!\n)|[^\P{Cc}\t\n\r]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  )
