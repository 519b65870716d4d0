// Draws every platform's icon from assets/installer/icon.svg. Run it after changing that file, and commit the results.
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { chromium } from "@playwright/test";
import { BROWSER_FLAGS, findBrowser } from "./browser.mjs";
import { fromRoot } from "./tools.mjs";

const LINUX_SIZES = [16, 32, 48, 64, 128, 256, 512];
const WINDOWS_SIZES = [16, 24, 32, 48, 64, 256];
/** By the name that an .icns file gives each size. */
const MAC_SIZES = { ic11: 32, ic12: 64, ic07: 128, ic08: 256, ic13: 256, ic09: 512, ic14: 512, ic10: 1024 };
/** macOS icons leave more room around them. */
const MAC_SCALE = 0.86;

const svg = await readFile(fromRoot("assets/installer/icon.svg"), "base64");
const browser = await chromium.launch({ executablePath: findBrowser(), args: BROWSER_FLAGS });

/** @param {number} size */
async function draw(size, scale = 1) {
  const page = await browser.newPage({ viewport: { width: size, height: size } });
  await page.setContent(
    `<img src="data:image/svg+xml;base64,${svg}" style="position: fixed; inset: 0; width: 100%; scale: ${scale}">`,
  );
  return page.screenshot({ omitBackground: true });
}

async function ico() {
  const images = await Promise.all(WINDOWS_SIZES.map((size) => draw(size)));
  const head = Buffer.alloc(6 + 16 * images.length);
  head.set([0, 0, 1, 0, images.length]);
  let offset = head.length;
  images.forEach((image, index) => {
    const [entry, side] = [6 + 16 * index, (WINDOWS_SIZES[index] ?? 0) % 256];
    head.set([side, side, 0, 0, 1, 0, 32], entry);
    head.writeUInt32LE(image.length, entry + 8);
    head.writeUInt32LE(offset, entry + 12);
    offset += image.length;
  });
  return Buffer.concat([head, ...images]);
}

/** @param {string} name @param {Buffer} body */
function icnsPart(name, body) {
  const part = Buffer.concat([Buffer.from(name), Buffer.alloc(4), body]);
  part.writeUInt32BE(part.length, 4);
  return part;
}

const macParts = Object.entries(MAC_SIZES).map(async ([name, size]) => icnsPart(name, await draw(size, MAC_SCALE)));
await writeFile(fromRoot("assets/installer/icon.icns"), icnsPart("icns", Buffer.concat(await Promise.all(macParts))));
await writeFile(fromRoot("assets/installer/icon.ico"), await ico());
await mkdir(fromRoot("assets/installer/icons"), { recursive: true });
for (const size of LINUX_SIZES)
  await writeFile(fromRoot(`assets/installer/icons/${size}x${size}.png`), await draw(size));
await writeFile(fromRoot("assets/icon/icon.png"), await draw(512));
await browser.close();
