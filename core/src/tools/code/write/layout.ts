/** Code whose line breaks are still to be chosen. A list is joined as it is, and `links` are chained calls. */
export type Code = string | Code[] | { items: Code[]; isTall?: boolean } | { lines: Code[] } | { links: Code[] };

const WIDTH = 110;
const INDENT = "    ";

/** On one line, or undefined if it has to break. */
export function flat(code: Code): string | undefined {
  if (typeof code === "string") return code.includes("\n") ? undefined : code;
  if ("links" in code) return code.links.length > 2 ? undefined : flat(code.links);
  if ("lines" in code || ("items" in code && code.isTall)) return undefined;
  const parts = (Array.isArray(code) ? code : code.items).map(flat);
  return parts.includes(undefined) ? undefined : parts.join(Array.isArray(code) ? "" : ", ");
}

/** Kept source goes out exactly as it came in, so the line breaks inside a string get no indent. */
export function layOut(lines: Code[]): string {
  const out: string[] = [];
  let column = 0;
  const write = (text: string): void => {
    out.push(text);
    column = text.includes("\n") ? text.length - text.lastIndexOf("\n") - 1 : column + text.length;
  };
  const put = (code: Code, indent: string): void => {
    if (typeof code === "string") write(code);
    else if (Array.isArray(code)) for (const part of code) put(part, indent);
    else {
      const line = flat(code);
      if (line !== undefined && column + line.length + 2 <= WIDTH) return write(line);
      const isList = "items" in code;
      for (const [index, part] of (isList ? code.items : "links" in code ? code.links : code.lines).entries()) {
        write(`${isList && index ? "," : ""}\n${part === "" ? "" : indent + INDENT}`);
        put(part, indent + INDENT);
      }
      if ("lines" in code) write(`\n${indent}`);
    }
  };
  for (const line of lines) put([line, "\n"], "");
  return out.join("");
}

export const call = (callee: Code, ...args: Code[]): Code => [
  callee,
  "(",
  args.map((arg, index) => (index ? [", ", arg] : arg)),
  ")",
];

/** Text in a comment, which it cannot end or disguise. */
export const commentText = (text: string): string =>
  text.replace(
    /[\p{C}\p{Zl}\p{Zp}]|(?<=<)\/|(?<=\?)\?|\\(?=\s*$)/gu,
    (sign) => `\\u${sign.codePointAt(0)!.toString(16).padStart(4, "0")}`,
  );

/** A string literal. `escaped` spells a character that should not stand in source as it is. */
export const quoted = (text: string, escaped: (sign: string) => string): string =>
  `"${text.replace(/["\\\p{C}\p{Zl}\p{Zp}]|(?<=<)\/|(?<=\?)\?/gu, (sign) => (sign === "\n" ? "\\n" : /["\\]/.test(sign) ? `\\${sign}` : escaped(sign)))}"`;

/** The bytes of a character in UTF-8, each as a backslash and three digits. */
export function byteEscapes(sign: string, radix: number): string {
  const encoded = encodeURIComponent(/\p{Cs}/u.test(sign) ? "\uFFFD" : sign);
  return encoded.replace(/%(..)/g, (_, hex) => `\\${Number.parseInt(hex, 16).toString(radix).padStart(3, "0")}`);
}
