// The one module that loads the CEL library, which takes a third of a second. `loadCel.ts` imports it on demand.
import { isAbsolute, relative } from "node:path"
import { celEnv, celFunc, type CelInput, CelScalar, isCelError, parse, plan } from "@bufbuild/cel"
import { strings } from "@bufbuild/cel/ext"
import { messageOf } from "../../model/errors.js"
import { isList, isPlainObject } from "../../model/json.js"
import { didYouMean, quote } from "../../model/suggest.js"
import { type Expression, factNames, type Facts } from "./Expression.js"

const { BOOL, DOUBLE, INT, STRING } = CelScalar

const isBelow = (path: string, folder: string): boolean => {
  const way = relative(folder, path)
  return !isAbsolute(way) && !/^\.\.(?:[\\/]|$)/.test(way)
}

/** Some servers read a backslash as a separator on any system, so the path must hold either way. */
const within = (path: string, folder: string): boolean =>
  isAbsolute(path) &&
  isAbsolute(folder) &&
  !path.includes("\0") &&
  isBelow(path, folder) &&
  (!path.includes("\\") || isBelow(path.replaceAll("\\", "/"), folder))

/** A number in JSON is a double, and CEL has no arithmetic between that and the integer in `args.count * 2`. */
const mixedArithmetic = Object.entries<(a: number, b: number) => number>({
  "_+_": (a, b) => a + b,
  "_-_": (a, b) => a - b,
  "_*_": (a, b) => a * b,
  "_/_": (a, b) => a / b,
  "_%_": (a, b) => a % b,
}).flatMap(([name, apply]) => [
  celFunc(name, [DOUBLE, INT], DOUBLE, (a, b) => apply(a, Number(b))),
  celFunc(name, [INT, DOUBLE], DOUBLE, (a, b) => apply(Number(a), b)),
])

const environment = celEnv({
  funcs: [...strings, ...mixedArithmetic, celFunc("within", [STRING, STRING], BOOL, within)],
})
const functionNames = new Set([...environment.funcs].map(({ name }) => name))
const typeNames = ["bool", "bytes", "double", "int", "list", "map", "null_type", "string", "type", "uint"]

/** The library takes a plain object with a `$typeName` for a protobuf message, so a caller could pose as any value. */
const asInput = (value: unknown): CelInput => {
  if (isList(value)) return value.map(asInput)
  if (!isPlainObject(value)) return (value ?? null) as CelInput
  const map = new Map<string, CelInput>()
  for (const key in value) map.set(key, asInput(value[key]))
  return map
}

type Node = ReturnType<typeof parse>["expr"]

const textIn = (node: Node | undefined): string | undefined => {
  const constant = node?.exprKind.case === "constExpr" ? node.exprKind.value.constantKind : undefined
  return constant?.case === "stringValue" ? constant.value : undefined
}

const isArgs = (node: Node | undefined): boolean =>
  node?.exprKind.case === "identExpr" && node.exprKind.value.name === "args"

const matchesNothing = plan(environment, parse('"".matches(pattern)'))

interface Findings {
  readonly problems: Array<{ readonly at: bigint; readonly message: string }>
  readonly argumentNames: Set<string>
  readonly fieldNames: Set<string>
  /** The arguments that it reads as `args.NAME`. */
  readonly selected: Set<string>
  /** It does something else with `args`, such as `has`, an index or a loop. */
  needsAll: boolean
  /** A loop's variable is called `args`. */
  shadows: boolean
  needsUser: boolean
}

/** The library finds an unknown name only when it evaluates that branch, and a typo must show at load. */
const inspect = (node: Node | undefined, known: ReadonlyArray<string>, findings: Findings): void => {
  if (!node) return
  const { case: kind, value } = node.exprKind
  const visit = (inner: Node | undefined): void => inspect(inner, known, findings)
  const complain = (message: string): void => void findings.problems.push({ at: node.id, message })
  const namesIn = (holder: Node | undefined): Set<string> =>
    isArgs(holder) ? findings.argumentNames : findings.fieldNames
  if (isArgs(node)) findings.needsAll = true
  if (kind === "identExpr" && value.name === "user") findings.needsUser = true
  if (kind === "identExpr" && !known.includes(value.name) && !typeNames.includes(value.name)) {
    const advice = didYouMean(value.name, known) || ` Use ${factNames.join(", ")}, or put text in quotes.`
    complain(`there is no ${quote(value.name)}.${advice}`)
  } else if (kind === "selectExpr") {
    namesIn(value.operand).add(value.field)
    if (isArgs(value.operand) && !value.testOnly && /^\w+$/.test(value.field)) findings.selected.add(value.field)
    else visit(value.operand)
  } else if (kind === "callExpr") {
    const { function: name, target, args } = value
    const literal = textIn(args.at(-1))
    if (/^[a-z]/i.test(name) && !functionNames.has(name))
      complain(`there is no function ${quote(name)}.${didYouMean(name, functionNames)}`)
    if (name === "matches" && literal !== undefined && isCelError(matchesNothing({ pattern: literal })))
      complain("its pattern is no RE2 regular expression.")
    if (name === "within" && (target || args.length !== 2 || (literal !== undefined && !isAbsolute(literal))))
      complain('write within(PATH, "/an/absolute/folder").')
    if (name === "_[_]" && literal !== undefined) namesIn(args[0]).add(literal)
    for (const inner of [target, ...args]) visit(inner)
  } else if (kind === "listExpr") value.elements.forEach(visit)
  else if (kind === "structExpr") {
    for (const entry of value.entries) {
      visit(entry.value)
      if (entry.keyKind.case === "mapKey") visit(entry.keyKind.value)
    }
  } else if (kind === "comprehensionExpr") {
    if ([value.iterVar, value.iterVar2].includes("args")) findings.shadows = true
    visit(value.iterRange)
    inspect(value.loopStep, [...known, value.iterVar, value.iterVar2, value.accuVar], findings)
  }
}

/**
 * CEL looks for a variable called `args.path` before it looks into `args`. Binding those spares it a search, and spares
 * converting the arguments that it never reads, such as a file's content.
 */
const binderOf = ({ selected, needsAll, shadows }: Findings): ((facts: Facts) => Record<string, CelInput>) => {
  const variables = shadows ? [] : [...selected].map((name) => ({ name, variable: `args.${name}` }))
  return ({ args, agent = null, tenant = null, user = null, service, tool }) => {
    const bindings: Record<string, CelInput> = { agent, tenant, user, service, tool }
    let whole = needsAll || shadows
    for (const { name, variable } of variables) {
      if (Object.hasOwn(args, name)) bindings[variable] = asInput(args[name])
      else whole = true
    }
    if (whole) bindings.args = asInput(args)
    return bindings
  }
}

/** The expression, or what is wrong with it. */
export const compileExpression = (text: string): Expression | string => {
  try {
    const parsed = parse(text)
    const findings: Findings = {
      problems: [],
      argumentNames: new Set(),
      fieldNames: new Set(),
      selected: new Set(),
      needsAll: false,
      shadows: false,
      needsUser: false,
    }
    inspect(parsed.expr, factNames, findings)
    const [problem] = findings.problems
    if (problem)
      return `at character ${(parsed.sourceInfo?.positions[String(problem.at)] ?? 0) + 1}, ${problem.message}`
    const [evaluate, bind] = [plan(environment, parsed), binderOf(findings)]
    return {
      argumentNames: [...findings.argumentNames],
      fieldNames: [...findings.fieldNames],
      test: (facts) => {
        // Were it null, `user != "mallory"` would let in a caller who names nobody.
        if (facts.user === undefined && findings.needsUser) return "it needs a user, and the call has none"
        const result = evaluate(bind(facts))
        if (typeof result === "boolean") return result
        return isCelError(result) ? result.message : "it gave neither true nor false"
      },
    }
  } catch (error) {
    return `it is not CEL: ${messageOf(error).replace(/^<input>:(\d+):(\d+):/, "at its line $1, character $2,")}.`
  }
}
