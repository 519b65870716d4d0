// Random projects with Emits.
import fc from "fast-check";
import { actions, byFamily, familiesOf, of, pick, smoothEases, VALUES } from "../graphs";

const range = (low, high) =>
  fc.oneof(
    fc.constant({ random: [low, high] }),
    pick("p", "q").map((link) => ({ random: [low, high], link })),
  );
const byIndex = (times, plus) => fc.constant({ builtin: "index", times, plus });

/** Numbers that differ from copy to copy. */
const VARYING = {
  ...VALUES,
  duration: fc.oneof(VALUES.duration, VALUES.duration, range(0.1, 0.9), byIndex(0.1, 0), pick({ param: "life" })),
  px: fc.oneof(VALUES.px, range(-100, 150), byIndex(10, -10), pick({ param: "far", times: 2 })),
  angle: fc.oneof(VALUES.angle, range(-400, 400)),
  level: fc.oneof(VALUES.level, range(0, 255)),
  factor: fc.oneof(VALUES.factor, range(0.5, 2)),
  tension: fc.oneof(VALUES.tension, range(-1, 1)),
  speed: fc.oneof(VALUES.speed, range(0.7, 2)),
  frameDuration: fc.oneof(VALUES.frameDuration, range(0.05, 0.2)),
  count: (...counts) => fc.oneof(pick(...counts), pick(...counts), range(0, 3)),
};

const launch = ({ duration, angle, px }) =>
  of("Launch", { duration, angle, speed: px, gravity: px, drag: fc.oneof(pick(0, 2), range(0.5, 3)) });
const shake = ({ duration, px }) => of("Shake", { duration, x: px, y: px });
const sound = of("Sound", { asset: pick("s"), volume: fc.oneof(pick(1), range(0, 1)) });

const families = familiesOf(VARYING);
families.position.push(launch(VARYING), launch(VARYING), shake(VARYING));
families.switches.push(sound);

const emit = (template, child, fields = {}) =>
  of("Emit", {
    template: pick(template),
    count: pick(3, 1, 4, 0),
    each: pick(0, 0.1, 0.25),
    space: pick("world", "world", "node"),
    child,
    ...fields,
  });

/** The graphs aim at "a" and "b": in a copy those are its template and the template's child. */
const aimed = (action) =>
  JSON.parse(
    JSON.stringify(action)
      .replace(/"target":"a"/g, '"target":"t"')
      .replace(/"target":"b"/g, '"target":"u"'),
  );
const unaimed = (action) => JSON.parse(JSON.stringify(action).replace(/"target":"[ab]"/g, '"target":"v"'));

const choices = (child) => [
  of("If", { if: fc.record({ param: pick("far"), is: pick("<", ">="), value: VARYING.px }), child, else: child }),
];
const copyGraphs = (options) =>
  byFamily((leaves) => actions(leaves, { values: VARYING, depth: 3, ...options }).finite, families);
const plainChild = copyGraphs({
  moreContainers: (child) => [...choices(child), of("Stagger", { each: VARYING.duration, child })],
}).map(aimed);

const innerEmit = emit("v", copyGraphs({ depth: 2 }).map(unaimed), {
  count: VARYING.count(2, 3),
  each: VARYING.duration,
});
const nestingChild = actions([launch(VARYING), innerEmit], {
  values: VARYING,
  depth: 3,
  removals: false,
  eases: smoothEases,
}).finite.map(aimed);

/** Half of the children are a clip of their own, with parameters that each copy draws. */
const played = pick({
  type: "Clip",
  clip: "child",
  params: { life: { random: [0.2, 0.8] }, far: { random: [-50, 50] } },
});

const projectsOf = (children) =>
  fc
    .tuple(children, fc.boolean(), played)
    .chain(([child, isClip, clip]) => {
      const own = fc.constant(isClip ? clip : child);
      const moves = [of("MoveBy MoveTo", { duration: VALUES.duration, x: VALUES.px, y: VALUES.px }), launch(VALUES)];
      const endless = [of("Emit", { template: pick("t"), each: pick(0.3, 0.45), child: own })];
      const { any } = actions([emit("t", own), emit("t", own), emit("t", own), ...moves], { depth: 3, endless });
      return fc.tuple(
        fc.constant(child),
        fc.array(fc.record({ target: pick("a", "b"), action: any }), { minLength: 1, maxLength: 2 }),
      );
    })
    .map(([child, tracks]) => {
      const params = { life: 0.4, far: 30 };
      return {
        format: "actionline",
        version: 2,
        nodes: [
          { id: "a", x: 10, y: -20, rotation: 30, children: [{ id: "b", x: 5 }] },
          { id: "t", x: 99, rotation: 15, scaleX: 1.5, opacity: 200, frame: "idle", children: [{ id: "u", y: 7 }] },
          { id: "v", skewX: 10 },
        ],
        clips: [
          { name: "main", params, tracks },
          { name: "child", params, tracks: [{ target: "t", action: child }] },
        ],
      };
    });

export const emitProjects = projectsOf(plainChild);
export const nestedEmitProjects = projectsOf(nestingChild);
