import { defineRanking, type Plugin } from "@mcpstore/plugin"

/** Ranks tools by their words. Its code is loaded by the first search. */
export const lexicalRanking: Plugin = defineRanking({
  name: "lexical",
  rank: async (search) => (await import("./rank.js")).rank(search),
})
