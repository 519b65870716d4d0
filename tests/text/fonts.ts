// Fonts for tests: two cuts of Inter, and a bitmap font of two pages.
import { readFileSync } from "node:fs";
import { png } from "../e2e/png";

const inter = (cut) => readFileSync(`node_modules/@fontsource-variable/inter/files/inter-${cut}.woff2`);

export const [UPRIGHT, ITALIC, CYRILLIC] = ["latin-wght-normal", "latin-wght-italic", "cyrillic-wght-normal"].map(
  inter,
);

/** 0, 1 and 2; and A and V. Each is 3 × 5 cells of 4 pixels, and the first has a corner that is half clear. */
export const PAGES = {
  "digits.png": png(["hWW..W..WWW.", "W.W.WW....W.", "W.W..W..WWW.", "Y.Y..Y..Y...", "YYY.YYY.YYY."], 4),
  "caps & co.png": png([".W..W.W.", "W.W.W.W.", "WWW.W.W.", "Y.Y.Y.Y.", "Y.Y..Y.."], 4),
};

const char = (id, x, page) =>
  `char id=${id} x=${x} y=0 width=12 height=20 xoffset=1 yoffset=2 xadvance=16 page=${page} chnl=15`;

export const FNT = `info face="Score" size=-20 bold=0 charset="" unicode=1 padding=0,0,0,0
common lineHeight=24 base=22 scaleW=48 scaleH=20 pages=2 packed=0
page id=0 file="digits.png"
page id=1 file="caps & co.png"
chars count=6
char id=32 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=8 page=0 chnl=15
${[char(48, 0, 0), char(49, 16, 0), char(50, 32, 0), char(65, 0, 1), char(86, 16, 1)].join("\n")}
kernings count=1
kerning first=65 second=86 amount=-3
`;

const glyph = (code, x) => ({ code, x, y: 0, w: 12, h: 20, left: 1, top: 2, advance: 16 });

export const GLYPHS = [
  [{ code: 32, x: 0, y: 0, w: 0, h: 0, left: 0, top: 0, advance: 8 }, glyph(48, 0), glyph(49, 16), glyph(50, 32)],
  [{ ...glyph(65, 0), kerning: [[86, -3]] }, glyph(86, 16)],
];

export const fontAsset = (name, bytes) => ({
  id: name,
  uri: `data:font/woff2;base64,${Buffer.from(bytes).toString("base64")}`,
  font: { name },
});

export const SCORE_ASSETS = Object.entries(PAGES).map(([file, bytes], page) => ({
  id: file.replace(".png", ""),
  uri: `data:image/png;base64,${bytes.toString("base64")}`,
  font: { name: "score", size: 20, lineHeight: 24, glyphs: GLYPHS[page] },
}));
