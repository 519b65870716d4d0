const ROOT = /<svg\b(?:[^>"']|"[^"]*"|'[^']*')*>/;
const SIDE = /\s(?:width|height)\s*=\s*(["'])(.*?)\1/g;

/**
 * The `data:` URI of an image. An SVG that states no size gets that of its viewBox, where each browser would make up
 * one of its own. Anything else is returned as it is.
 */
export function withSvgSize(uri: string): string {
  if (!/^data:image\/svg/i.test(uri)) return uri;
  const head = uri.slice(0, uri.indexOf(",") + 1);
  const isBase64 = /;base64,$/i.test(head);
  try {
    const body = decodeURIComponent(uri.slice(head.length));
    const text = isBase64 ? atob(body) : body;
    const sized = text.replace(ROOT, (tag) => {
      const [, box = ""] = tag.match(/\sviewBox\s*=\s*["']\s*([^"']*)/) ?? [];
      const [, , width, height] = box.split(/[\s,]+/).map(Number);
      if (!width || !height || [...tag.matchAll(SIDE)].some(([, , side]) => !/%|auto/.test(side!))) return tag;
      return tag.replace(SIDE, "").replace("<svg", `<svg width="${width}" height="${height}"`);
    });
    return sized === text ? uri : head + (isBase64 ? btoa(sized) : encodeURIComponent(sized));
  } catch {
    // Loading it says whether it is damaged.
    return uri;
  }
}
