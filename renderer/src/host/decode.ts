/** A file's text. Windows tools may save UTF-16; any other encoding is refused rather than garbled. */
export function decodeText(bytes: Uint8Array): string {
  const [first, second] = bytes;
  const isLittle = (first === 0xff && second === 0xfe) || (first === 0x7b && second === 0);
  const isBig = (first === 0xfe && second === 0xff) || (first === 0 && second === 0x7b);
  try {
    return new TextDecoder(isLittle ? "utf-16le" : isBig ? "utf-16be" : "utf-8", { fatal: true }).decode(bytes);
  } catch {
    const text = new TextDecoder().decode(bytes);
    const line = text.slice(0, Math.max(0, text.indexOf("\uFFFD"))).split("\n").length;
    const isJson = /^\s*\{/.test(text);
    throw new Error(
      isJson ? `line ${line} is not UTF-8 text; save the file as UTF-8` : "$: not an Actionline file: it is not text",
    );
  }
}
