import { crc32, deflateSync } from "node:zlib";

export const COLOURS = {
  R: [255, 0, 0, 255],
  G: [0, 255, 0, 255],
  B: [0, 0, 255, 255],
  Y: [255, 255, 0, 255],
  W: [255, 255, 255, 255],
  K: [0, 0, 0, 255],
  /** Half clear. */
  h: [200, 100, 240, 128],
  /** `h`, and the faint edge of a white glow, both premultiplied. */
  p: [100, 50, 120, 128],
  f: [11, 11, 11, 11],
  ".": [0, 0, 0, 0],
};

function chunk(type, data) {
  const body = Buffer.concat([Buffer.from(type), data]);
  return Buffer.concat([word(data.length), body, word(crc32(body))]);
}

const word = (value) => Buffer.from(new Uint32Array([value]).buffer).reverse();

/** A PNG drawn from rows of the letters above, each `cell` pixels across. */
export function png(rows, cell = 40) {
  const lines = rows.flatMap((row) =>
    Array(cell).fill(Buffer.from([0, ...[...row].flatMap((letter) => Array(cell).fill(COLOURS[letter]).flat())])),
  );
  const header = Buffer.concat([word(rows[0].length * cell), word(rows.length * cell), Buffer.from([8, 6, 0, 0, 0])]);
  const signature = Buffer.from([0x89, 0x50, 0x4e, 0x47, 13, 10, 26, 10]);
  return Buffer.concat([
    signature,
    chunk("IHDR", header),
    chunk("IDAT", deflateSync(Buffer.concat(lines))),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

export const embedded = (id, rows, more) => ({
  id,
  uri: `data:image/png;base64,${png(rows).toString("base64")}`,
  ...more,
});
