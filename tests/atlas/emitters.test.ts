import { deflateSync, gzipSync } from "node:zlib";
import { createPlayer } from "@actionline/core";
import { readEmitter } from "@actionline/core/atlas";
import { decode } from "fast-png";
import { build, buildBinary } from "plist";
import { expect, test } from "vitest";
import { emitterFile, PLAIN, tiff } from "./emitter-file";

const read = (changes) => readEmitter(Buffer.from(emitterFile(changes)), "fx/fire.plist");

function played(changes) {
  const { template, action } = read(changes).build("dot");
  const clips = [{ name: "main", tracks: [{ target: "source", action }] }];
  const player = createPlayer({ format: "actionline", version: 2, nodes: [{ id: "source" }, template], clips });
  const at = (time) => {
    player.seek(time);
    return player.copies("source");
  };
  return { template, action, at };
}

const near = (fields) =>
  Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, expect.closeTo(value, 1)]));

test.each([
  ["speed, and an angle anticlockwise from the right", { angle: 30 }, { x: 86.6, y: 50 }],
  ["gravity on both axes", { gravityx: 40, gravityy: -60 }, { x: 120, y: -30 }],
  ["yCoordFlipped, which turns both axes round", { angle: 90, gravityx: 40, yCoordFlipped: -1 }, { x: -20, y: -100 }],
  ["radial acceleration along a straight path", { angle: 90, radialAcceleration: 50 }, { x: 0, y: 125 }],
  ["size", { finishParticleSize: 60 }, { scaleX: 2, scaleY: 2 }],
  ["colour", { finishColorRed: 0, finishColorBlue: 1 }, { r: 127.5, g: 0, b: 127.5, opacity: 127.5 }],
  ["alpha, which ONE, ONE ignores", { blendFuncSource: 1, blendFuncDestination: 1 }, { opacity: 255 }],
  ["a spin of more than a turn", { rotationStart: 10, rotationEnd: 730 }, { rotation: 370 }],
  ["rotationIsDir", { angle: 30, rotationIsDir: true }, { rotation: -30 }],
  ["a decimal comma", { speed: "12,5" }, { x: 12.5 }],
])("a particle after a second: %s", (_, changes, pose) => {
  expect(played(changes).at(1)[0]).toMatchObject(near(pose));
  expect(read(changes).warnings).toEqual([]);
});

test("births: maxParticles in each lifespan, for the duration; a lifespan of 0 gives them all at once", () => {
  expect(played({}).action).not.toHaveProperty("count");
  expect(played({ maxParticles: 100 }).at(100.01)).toHaveLength(100);
  expect(played({ duration: 1 }).action).toMatchObject({ count: 5, each: 0.2 });
  expect(played({ duration: -0.5 }).action.count).toBe(1);
  expect(played({ emissionRate: 2 }).action.each).toBe(0.5);
  const burst = { duration: 0.01, particleLifespan: 0, particleLifespanVariance: 1, maxParticles: 100 };
  // Half of the lives are drawn below 0.
  expect(played(burst).action).toMatchObject({ count: expect.closeTo(50, -1), each: 0 });
});

test.each([0, 40])("each particle has one life and one size, with a side wind of %d", (gravityx) => {
  const changes = { maxParticles: 200, particleLifespanVariance: 1, startParticleSizeVariance: 10, gravityx };
  const { at, action } = played(changes);
  const copies = at(10);
  expect(copies.length).toBeGreaterThan(180);
  expect(copies.length).toBeLessThan(220);
  expect(new Set(copies.map(({ scaleX }) => scaleX)).size).toBe(copies.length);
  for (const { index, x, scaleX, scaleY, opacity } of copies) {
    const age = 10 - index * action.each;
    expect([x, scaleY]).toEqual([expect.closeTo(100 * age + (gravityx * age * age) / 2, 1), scaleX]);
    expect(opacity).toBeGreaterThan(0);
  }
});

test("in radius mode a particle starts opposite its angle, and closes in as it goes round", () => {
  const { at } = played({ emitterType: 1, maxRadius: 100, minRadius: 0, rotatePerSecond: 90 });
  expect(at(0)[0]).toMatchObject({ rotation: 180, children: { "dot rim": { x: 100, rotation: -180 } } });
  expect(at(1)[0]).toMatchObject({ rotation: 90, children: { "dot rim": { x: 50, rotation: -90 } } });
});

test("what blocks cannot match is named", () => {
  expect(read({ tangentialAcceleration: 900, blendFuncSource: 772, blendFuncDestination: 1 }).warnings).toEqual([
    "blend factors 772 and 1 match no blend mode, so it is add",
    expect.stringMatching(/^radial and tangential acceleration .* stray about \d+ pixels/),
  ]);
  expect(read({ startColorVarianceRed: 1, finishColorRed: 0 }).warnings).toEqual([
    expect.stringMatching(/^start colour: /),
  ]);
  expect(read({ textureImageData: "AAAA" }).warnings).toEqual([
    expect.stringMatching(/^textureImageData cannot be read/),
  ]);
});

test.each([gzipSync, deflateSync])("an embedded TIFF becomes a PNG", (pack) => {
  const pixels = [
    [255, 0, 0, 255],
    [0, 200, 0, 100],
  ];
  const textureImageData = pack(tiff(pixels)).toString("base64").replace(/.{20}/g, "$&\n");
  const { texture, textureName } = read({ textureImageData, textureFileName: "C:\\art\\spark.png" });
  expect([textureName, texture.type, [...decode(texture.bytes).data]]).toEqual(["spark.png", "png", pixels.flat()]);
});

test("a binary list reads as its XML does, and a sheet is not a particle system", () => {
  expect(readEmitter(buildBinary(PLAIN), "a.plist").build("dot")).toEqual(read({}).build("dot"));
  expect(readEmitter(Buffer.from(build({ frames: {} })), "a.plist")).toBeUndefined();
});

test.each([
  [{ speed: "fast" }, /^fx\/fire.plist: speed: must be a number.*"fast"/],
  [{ emitterType: 2 }, /^fx\/fire.plist: emitterType: must be 0 for gravity or 1 for radius/],
  [{ particleLifespan: 0 }, /^fx\/fire.plist: particleLifespan: it is under a frame/],
  [{ maxParticles: 500000 }, /^fx\/fire.plist: maxParticles: .*limit/],
])("%j is refused with its place", (changes, message) => expect(() => read(changes)).toThrow(message));
