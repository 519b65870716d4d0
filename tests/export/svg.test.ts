import { withSvgSize } from "@actionline/core/scene";
import { expect, test } from "vitest";

const forms = [
  (text) => `data:image/svg+xml,${encodeURIComponent(text)}`,
  (text) => `data:image/svg+xml;base64,${Buffer.from(text).toString("base64")}`,
];

test.each([
  ['viewBox="0 0 200 48"', 'width="200" height="48" viewBox="0 0 200 48"'],
  ["width='100%' height='100%' viewBox=' -5,-5, 20.5,10'", `width="20.5" height="10" viewBox=' -5,-5, 20.5,10'`],
  ['stroke-width="2" viewBox="0 0 8 8"', 'width="8" height="8" stroke-width="2" viewBox="0 0 8 8"'],
  ['width="2cm" viewBox="0 0 8 8"', 'width="2cm" viewBox="0 0 8 8"'],
  ['id="none"', 'id="none"'],
])("an SVG with %s", (given, sized) => {
  const svg = (attributes) => `<?xml version="1.0"?>\n<svg ${attributes}><text width="9">宝</text></svg>`;
  for (const uriOf of forms) expect(withSvgSize(uriOf(svg(given)))).toBe(uriOf(svg(sized)));
});
