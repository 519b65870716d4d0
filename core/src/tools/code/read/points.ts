import { lookUp } from "../names.js";
import { combine } from "./arithmetic.js";
import { derived, memberOf, partOf, sumOf } from "./numbers.js";
import type { Call, Reader } from "./reader.js";
import { type Known, numeric, type Table, table, type Unknown } from "./values.js";

const OPERATORS: Record<string, string> = {
  add: "+",
  sub: "-",
  subtract: "-",
  mult: "*",
  mul: "*",
  scale: "*",
  multiply: "*",
  multiplyscalar: "*",
  div: "/",
};

const asPoint = (value: Known | undefined, reader: Reader): Known =>
  table({ x: partOf(value, "x", reader), y: partOf(value, "y", reader) });

/** `ccpAdd(a, b)` or `a.add(b)`, and their kin. `name` is in lower case. */
export function pointArithmetic(name: string, [a, b, c]: Known[], call: Call): Known | undefined {
  const { reader, syntax } = call;
  const hasParts = /\df$|^set/.test(name) && c;
  const other = hasParts ? table({ x: b, y: c }) : b;
  const operator = lookUp(OPERATORS, name.replace(/(\df|self)$/, ""));
  if (operator && other) return combine(operator, asPoint(a, reader), other, reader);
  if (/^(set|setpoint|setsize|copy)$/.test(name) && other) return asPoint(other, reader);
  if (/^neg(ate|ative|self)?$/.test(name)) return combine("*", asPoint(a, reader), numeric(-1), reader);
  if (!/^(get)?distance$/.test(name) || !b) return undefined;
  const sums = [a, b].flatMap((end) => ["x", "y"].flatMap((axis) => sumOf(partOf(end, axis, reader), reader) ?? []));
  // Two places that nothing is known of would be the same one.
  const apart = (x1: number, y1: number, x2: number, y2: number): number =>
    Math.hypot(x1 - x2, y1 - y2) || (sums.some(({ terms }) => terms.size) ? 200 : 0);
  return sums.length === 4 ? derived(reader, reader.report.excerpt(syntax), sums, apart) : undefined;
}

const isPoint = (value: Known | undefined): value is Table =>
  value?.kind === "record" && !value.role && (value.fields.has("x") || value.fields.has("width"));

/** Gives a point the parts of `value`, or without one, parts that only the game knows. */
function overwrite(point: Table, value: Known | undefined, { syntax, reader }: Call): Table {
  const unknown: Unknown = { kind: "unknown", label: reader.report.excerpt(syntax), path: [], source: syntax };
  for (const name of ["x", "y", "width", "height"].filter((each) => point.fields.has(each))) {
    point.fields.set(name, partOf(value, name, reader) ?? memberOf(unknown, name, syntax));
  }
  return point;
}

/** In C++ and Creator 3 a point's own methods change it. In Creator 2 only those that say so do. */
const CHANGES = /^(add|subtract|scale|multiply|divide|negat|normalize$|rotate$|lerp$|clamp|smooth|transform|cross$)/;

export function pointMethod(owner: Table, name: string, call: Call): Known | undefined {
  const { args, reader } = call;
  if (!isPoint(owner)) return undefined;
  const result = pointArithmetic(name.toLowerCase(), [owner, ...args], call);
  const isInPlace =
    /^set(Point|Size)?$|Self$/.test(name) ||
    ((reader.language === "cpp" ? /^(?!rotate|lerp|cross)/.test(name) : reader.isCreator3) && CHANGES.test(name));
  return isInPlace ? overwrite(owner, result, call) : result;
}

/** Creator's functions that put their result in an argument: `Vec3.add(out, a, b)` and `node.getPosition(out)`. */
export function intoPoint(path: string[], call: Call): Known | undefined {
  const { args } = call;
  const name = path.at(-1)!;
  const isStatic =
    /^Vec[23]$/.test(path.at(-2) ?? "") && !/^(dist|len|dot|angle|equals|strict|squared|clone)/.test(name);
  const isLast =
    /^get(World)?(Position|Scale)$/.test(name) || (/^(convertTo|screenTo|worldTo)/.test(name) && args.length > 1);
  const out = isStatic || name === "inverseTransformPoint" ? args[0] : isLast ? args.at(-1) : undefined;
  if (!isPoint(out)) return undefined;
  const operands = /^(set|copy)$/.test(name) ? args : args.slice(1);
  return overwrite(out, isStatic ? pointArithmetic(name.toLowerCase(), operands, call) : undefined, call);
}
