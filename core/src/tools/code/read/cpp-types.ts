import { constantOf, type Known, numeric, table } from "./values.js";

export const INTEGER = /\b(int|long|short|unsigned|GLubyte|\w+_t)$/;

/** C++ cuts a number to fit an integer variable, and divides that of any other as a float. */
export const asNumber = (value: Known, isInteger: boolean | undefined): Known => {
  const constant = constantOf(value);
  return constant === undefined ? value : numeric(isInteger ? Math.trunc(constant) : constant, isInteger);
};

/** What a C++ variable holds, given its type. */
export function typed(cppType: string, value: Known | undefined): Known | undefined {
  const [, element] = /(?:[vV]ector|array)\s*<([^,>]*)/.exec(cppType) ?? [];
  if (element !== undefined) {
    if (value && value.kind !== "list") return value;
    return { kind: "list", items: value?.items.map((item) => typed(element.replace(/.*</s, "").trim(), item)!) ?? [] };
  }
  if (/BezierConfig$/.test(cppType) && !value) return table({});
  if (/\b(Vec[23]|(CC)?Point|(CC)?Size)$/.test(cppType)) {
    if (value && value.kind !== "list") return value;
    const [x = numeric(0), y = numeric(0), z] = value?.items.map((item) => asNumber(item, false)) ?? [];
    return table({ x, y, z });
  }
  return value && (INTEGER.test(cppType) || /\b(float|double)$/.test(cppType))
    ? asNumber(value, INTEGER.test(cppType))
    : value;
}
