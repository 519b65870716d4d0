import type { Body } from "./body.js";
import type { Choice } from "./decisions.js";
import type { Syntax } from "./dialect.js";
import { type Code, layOut } from "./layout.js";

/** The `if` statements written here, so that one which is all of an `else` can join the chain. */
const chains = new WeakMap<object, [arms: [test: string, body: Code[]][], otherwise: Code[]]>();

const NEGATED = { "==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<" } as const;

function sharedCount(one: string[], other: string[]): number {
  const index = one.findIndex((text, place) => text !== other[place]);
  return index < 0 ? one.length : index;
}

/**
 * The statements that choose among the ways of a clip. Those that two ways begin or end with stand outside the `if`.
 * No two ways share a variable's name, so such a statement needs nothing from inside it.
 */
export function printChoice<Spelling extends Syntax>(
  choice: Choice<(body: Body<Spelling>) => void>,
  body: Body<Spelling>,
): Code[] {
  if ("leaf" in choice) return body.gather(() => choice.leaf(body));
  const [yes, no] = [printChoice(choice.yes, body), printChoice(choice.no, body)];
  const [yesTexts, noTexts] = [yes, no].map((lines) => lines.map((line) => layOut([line]))) as [string[], string[]];
  const head = sharedCount(yesTexts, noTexts);
  const tail = sharedCount(yesTexts.slice(head).reverse(), noTexts.slice(head).reverse());
  const [first, second] = [yes.slice(head, yes.length - tail), no.slice(head, no.length - tail)];
  if (!first.length && !second.length) return yes;

  const { dialect } = body;
  const { subject, is, value } = choice.test;
  const left = typeof subject === "string" || "argument" in subject ? body.text(subject) : body.number(subject);
  const right = typeof value === "string" ? dialect.text(value) : dialect.number(value);
  const test = (comparison: typeof is): string => `${left} ${dialect.signs[comparison] ?? comparison} ${right}`;
  const [arms, otherwise] = (second.length === 1 && chains.get(second[0] as object)) || [[], second];
  const chain: Parameters<Syntax["branch"]> = first.length
    ? [[[test(is), first], ...arms], otherwise]
    : [[[test(NEGATED[is]), second]], []];
  const statement = dialect.branch(...chain);
  chains.set(statement, chain);
  return [...yes.slice(0, head), statement, ...yes.slice(yes.length - tail)];
}
