import { build } from "plist";

/** Ten particles, 20 pixels wide, that fly right for 2 seconds and fade from red. */
export const PLAIN = {
  maxParticles: 10,
  duration: -1,
  emitterType: 0,
  particleLifespan: 2,
  angle: 0,
  speed: 100,
  startParticleSize: 20,
  finishParticleSize: -1,
  startColorRed: 1,
  startColorAlpha: 1,
  finishColorRed: 1,
  blendFuncSource: 770,
  blendFuncDestination: 771,
};

export const emitterFile = (changes = {}) => build({ ...PLAIN, ...changes });

/** An uncompressed TIFF of one row, big-endian with straight alpha, as Particle Designer embeds them. */
export function tiff(pixels) {
  const tags = [
    [256, pixels.length],
    [257, 1],
    [258, 8],
    [259, 1],
    [262, 2],
    [273, 8],
    [277, 4],
    [278, 1],
    [279, pixels.length * 4],
    [338, 2],
  ];
  const directory = Buffer.alloc(6 + tags.length * 12);
  directory.writeUInt16BE(tags.length);
  for (const [index, [tag, value]] of tags.entries())
    for (const [at, short] of [tag, 3, 0, 1, value].entries()) directory.writeUInt16BE(short, 2 + index * 12 + at * 2);
  return Buffer.concat([Buffer.from([77, 77, 0, 42, 0, 0, 0, 8 + pixels.length * 4, ...pixels.flat()]), directory]);
}
