import jsep from "jsep";

/** How many of the field's own unit each typed unit is worth. */
export type Units = Record<string, number>;

export function unitsFor(unit: string | undefined, frameRate: number): Units {
  if (unit === "s") return { s: 1, sec: 1, ms: 0.001, f: 1 / frameRate, min: 60 };
  if (unit === "°") return { "°": 1, deg: 1, turn: 360, turns: 360, rad: 180 / Math.PI };
  if (unit === "×") return { "×": 1, x: 1, "%": 0.01 };
  return unit ? { [unit.toLowerCase()]: 1 } : {};
}

class Nonsense extends Error {}

function evaluate(node: jsep.Expression): number {
  const { type, operator } = node;
  if (type === "Literal" && typeof node.value === "number") return node.value;
  if (type === "UnaryExpression" && (operator === "-" || operator === "+")) {
    return (operator === "-" ? -1 : 1) * evaluate(node.argument as jsep.Expression);
  }
  if (type === "BinaryExpression") {
    const [a, b] = [evaluate(node.left as jsep.Expression), evaluate(node.right as jsep.Expression)];
    if (operator === "/" && !b) throw new Nonsense("Cannot divide by 0");
    const result = { "+": a + b, "-": a - b, "*": a * b, "/": a / b }[operator as string];
    if (result !== undefined) return result;
  }
  throw new Nonsense(
    type === "Identifier" ? `“${node.name}” is not a number` : "Use numbers with + − * / and brackets",
  );
}

/** What was typed as a number, or why it is not one. It may use arithmetic, a decimal comma and `units`. */
export function parseNumber(typed: string, units: Units): number | string {
  const text = typed.normalize("NFKC").trim().toLowerCase().replace(/[−–]/g, "-").replace(/÷/g, "/");
  if (!text) return "Type a number";
  const grouped = text.match(/(?<![\d.])[1-9]\d{0,2},\d{3}(?!\d)/)?.[0];
  if (grouped)
    return `${grouped} could mean two things: type ${grouped.replace(",", "")} or ${grouped.replace(",", ".")}`;
  try {
    const plain = text
      .replace(/(^|[^,]),(?=\d)/g, "$1.")
      .replace(/(?<=[\d)]\s*)[×x](?=\s*[\d(.-])/g, "*")
      .replace(/(\d*\.?\d+(?:e[+-]?\d+)?)\s*([a-z]+|[°%×])?/g, (_, number: string, unit?: string) => {
        if (!unit) return `${number} `;
        if (Object.hasOwn(units, unit)) return `(${number}*${units[unit]})`;
        const known = Object.keys(units).join(", ");
        throw new Nonsense(`“${unit}” is not a unit here${known && `; use ${known}`}`);
      });
    const value = evaluate(jsep(plain));
    return Number.isFinite(value) ? Number(value.toFixed(12)) + 0 : "That number is too large";
  } catch (error) {
    return error instanceof Nonsense ? error.message : "That is not a number or a sum";
  }
}
