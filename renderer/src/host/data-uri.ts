/** By hand, since the page may fetch nothing, not even this. */
export function decodeDataUri(uri: string): Uint8Array<ArrayBuffer> {
  const comma = uri.indexOf(",");
  const text = uri.slice(comma + 1);
  if (/;base64$/i.test(uri.slice(0, comma))) {
    const letters = atob(decodeURIComponent(text));
    const bytes = new Uint8Array(letters.length);
    for (let at = 0; at < letters.length; at++) bytes[at] = letters.charCodeAt(at);
    return bytes;
  }
  const encoder = new TextEncoder();
  const parts = text.split(/%([\da-f]{2})/i);
  return new Uint8Array(parts.flatMap((part, at) => (at % 2 ? Number.parseInt(part, 16) : [...encoder.encode(part)])));
}
