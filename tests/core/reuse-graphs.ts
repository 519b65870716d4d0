// Random graphs with Shake, Stagger, If, Clip, parameters, built-in values and random ranges, and the options to play them with.
import fc from "fast-check";
import { actions, anyEase, byFamily, familiesOf, of, pick, VALUES } from "./graphs";

const record = (fields, requiredKeys) => fc.record(fields, { requiredKeys, noNullPrototype: true });
const range = (low, high) => ({ random: [low, high] });
const param = (name, more) => ({ param: name, ...more });
const builtin = (name, more) => ({ builtin: name, ...more });
const or = (plain, ...others) => fc.oneof({ arbitrary: plain, weight: 2 }, { arbitrary: pick(...others), weight: 1 });

/** Every clip has these parameters. "Wait" sorts first by code units, and last in a dictionary. */
const PARAMS = {
  far: VALUES.px,
  count: pick(2, 1.5, 0.4, 2.5),
  Wait: pick(0.5, 0.2, 0),
  art: pick("p0", "p1"),
};

const values = {
  duration: or(
    VALUES.duration,
    range(0.1, 0.9),
    range(0.5, 0.5),
    param("Wait"),
    param("Wait", { times: 2, plus: 0.1 }),
    builtin("index", { times: 0.25, plus: 0.1 }),
  ),
  px: or(
    VALUES.px,
    range(-200, 200),
    range(90, 10),
    param("far"),
    param("far", { times: -0.5, plus: 7 }),
    builtin("index", { times: -40, plus: 5 }),
  ),
  angle: or(VALUES.angle, range(-800, 800), param("far", { times: 3 }), builtin("count", { times: 70 })),
  level: or(VALUES.level, range(0, 255), param("count", { times: 50 })),
  factor: or(VALUES.factor, range(-1, 2), param("Wait", { plus: 1 })),
  tension: or(VALUES.tension, range(-0.5, 1)),
  speed: or(VALUES.speed, range(0.5, 2), param("Wait", { plus: 0.5 })),
  frameDuration: or(VALUES.frameDuration, range(0.1, 0.3), param("Wait")),
  frame: or(VALUES.frame, param("art"), { frame: param("art"), units: range(2, 2) }),
  count: (...plain) => or(pick(...plain), range(0, 3), param("count"), builtin("index")),
};
const { duration, px, angle } = values;

const eases = or(
  anyEase,
  { type: "Out", rate: range(1, 3) },
  { type: "In", rate: param("Wait", { plus: 1 }) },
  { type: "ElasticOut", period: range(0.3, 0.5) },
  { type: "CubicBezier", points: [range(0.1, 0.4), range(0, 0.3), 0.6, range(0.7, 1)] },
);

const frequency = or(pick(1, 7.5, 30), range(2, 20));
const shake = record({ type: pick("Shake"), frequency, angle, y: px, x: px, duration }, ["type", "duration"]);
const sound = record({ type: pick("Sound"), asset: pick("hit"), volume: pick(0.5, range(0, 1)) }, ["type", "asset"]);
const { position, turning, amounts, switches } = familiesOf(values);
const FAMILIES = {
  position: [...position, shake, shake],
  turning: [...turning, shake],
  amounts,
  switches: [...switches, sound],
};

const stagger = (child) =>
  record(
    {
      type: pick("Stagger"),
      each: duration,
      from: pick("first", "last", "center"),
      count: values.count(0, 1, 2, 5),
      child,
    },
    ["type", "each", "child"],
  );

const condition = fc.oneof(
  record({
    param: pick("count"),
    is: pick("==", "!=", "<", "<=", ">", ">="),
    value: or(pick(2, 1.5), builtin("index"), range(0, 3), param("Wait", { plus: 1.5 })),
  }),
  record({ param: pick("art"), is: pick("==", "!="), value: PARAMS.art }),
);
const choice = (child) => record({ type: pick("If"), if: condition, child, else: child }, ["type", "if", "child"]);

const given = record(
  {
    far: px,
    count: or(PARAMS.count, range(0, 3), param("count")),
    Wait: or(PARAMS.Wait, range(0.1, 0.6), param("Wait")),
    art: or(PARAMS.art, param("art")),
  },
  [],
);
const targets = record({ a: pick("", "b", "c"), b: pick("", "a", "d") }, []);
const plays = (...names) =>
  record({ type: pick("Clip"), clip: pick(...names), params: given, targets }, ["type", "clip"]);

const NODES = [
  {
    id: "a",
    x: 10,
    y: -20,
    rotation: 30,
    scaleX: 1.5,
    opacity: 200,
    frame: "idle",
    children: [
      {
        id: "b",
        skewX: -15,
        children: [
          { id: "d", y: 5 },
          { id: "e", rotation: -70 },
        ],
      },
      { id: "c", x: 40 },
      { id: "f", opacity: 60 },
    ],
  },
];

const tracksOf = (action, maxLength) =>
  fc.array(record({ target: pick("a", "a", "b"), action }), { minLength: 1, maxLength });
const clipOf = (name, tracks) => record({ name: pick(name), params: record(PARAMS), tracks });

/** `mainTracks` picks the tracks of "main". It may play "outer", which may play "inner", so there is no cycle. */
function playsOf(mainTracks, settings) {
  const graphs = (leaves, more) =>
    actions(leaves, {
      ...settings,
      values,
      eases,
      moreContainers: (child) => [stagger(child), choice(child)],
      ...more,
    });
  const clips = byFamily((leaves) => {
    const small = graphs(leaves, { depth: 2 }).finite;
    const clip = plays("inner", "outer");
    return fc.tuple(
      clipOf("main", mainTracks(graphs([...leaves, clip, clip], { endless: [plays("endless")] }))),
      clipOf("outer", tracksOf(fc.oneof(small, plays("inner")), 2)),
      clipOf("inner", tracksOf(small, 2)),
      clipOf("endless", tracksOf(of("RepeatForever", { child: small }), 1)),
    );
  }, FAMILIES);
  const seed = fc.oneof(fc.nat(), pick(-7, 1.5, 2 ** 53));
  return record({
    project: record({ format: pick("actionline"), version: pick(2), nodes: pick(NODES), clips }),
    options: record({ seed, params: record(PARAMS, []) }, []),
  });
}

/** Each is a `project` and the `options` of its player. */
export const reusePlays = (settings) => playsOf(({ any }) => tracksOf(any, 3), settings);

/** The same, with one finite track on "a". */
export const finiteReusePlays = (settings) =>
  playsOf(({ finite }) => finite.map((action) => [{ target: "a", action }]), settings);
