// The engine's gravity mode.
import { hash } from "../../math/random.js";
import type { Action } from "../../model/action.js";
import { rangeOf, rounded, type Settings, type Spread, scaled } from "./settings.js";

type Vector = [x: number, y: number];

/** What decides a particle's path. Angles are the engine's: degrees anticlockwise from the right. */
interface Forces {
  x: Spread;
  y: Spread;
  angle: Spread;
  speed: Spread;
  radial: Spread;
  tangential: Spread;
  gravity: Vector;
}

function forcesOf(settings: Settings): Forces {
  const { flip } = settings;
  const around = (key: string): Spread => ({ mean: 0, variance: Math.abs(settings.number(key)) });
  return {
    x: around("sourcePositionVariancex"),
    y: around("sourcePositionVariancey"),
    // The engine multiplies each step by `flip`, which turns every velocity and acceleration round.
    angle: scaled(settings.spread("angle"), 1, flip < 0 ? 180 : 0),
    speed: settings.spread("speed"),
    radial: scaled(settings.spread("radialAcceleration", "radialAccelVariance"), flip),
    tangential: scaled(settings.spread("tangentialAcceleration", "tangentialAccelVariance"), flip),
    gravity: [settings.number("gravityx") * flip, settings.number("gravityy") * flip],
  };
}

/** The steady accelerations that blocks can add to a Launch. "Spread" ones differ from particle to particle. */
const TERMS = ["along", "alongSpread", "across", "acrossSpread", "right", "up", "outward"] as const;

type Fit = Record<(typeof TERMS)[number], number>;

/** One particle at one time: how far the radial and tangential forces have moved it, and how far one unit of each term would. */
interface Observation {
  position: Vector;
  miss: Vector;
  terms: Record<keyof Fit, Vector>;
}

const [PARTICLES, STEPS, STEPS_PER_OBSERVATION, ROUNDS] = [200, 120, 15, 40];

function observe(forces: Forces, life: Spread, particle: number): Observation[] {
  let draws = 0;
  const share = (): number => hash(hash(1, particle), draws++) / 2 ** 31 - 1;
  const draw = ({ mean, variance }: Spread, at = share()): number => mean + variance * at;
  const [radialShare, tangentialShare] = [share(), share()];
  const [radial, tangential] = [draw(forces.radial, radialShare), draw(forces.tangential, tangentialShare)];
  const [angle, speed, step] = [(draw(forces.angle) * Math.PI) / 180, draw(forces.speed), draw(life) / STEPS];
  const [cos, sin, startX, startY] = [Math.cos(angle), Math.sin(angle), draw(forces.x), draw(forces.y)];
  const [gravityX, gravityY] = forces.gravity;
  let [x, y, speedX, speedY] = [startX, startY, speed * cos, speed * sin];
  const observations: Observation[] = [];
  for (let steps = 1; steps <= STEPS; steps++) {
    // The direction from the source, half a step on.
    const [outX, outY] = [x + (speedX * step) / 2, y + (speedY * step) / 2];
    const distance = Math.hypot(outX, outY) || 1;
    const gainX = ((radial * outX - tangential * outY) / distance + gravityX) * step;
    const gainY = ((radial * outY + tangential * outX) / distance + gravityY) * step;
    [x, y] = [x + (speedX + gainX / 2) * step, y + (speedY + gainY / 2) * step];
    [speedX, speedY] = [speedX + gainX, speedY + gainY];
    if (steps % STEPS_PER_OBSERVATION) continue;
    const time = steps * step;
    const reach = (time * time) / 2;
    const term = (towardX: number, towardY: number, times = 1): Vector => [
      towardX * times * reach,
      towardY * times * reach,
    ];
    observations.push({
      position: [x, y],
      miss: [x - startX - speed * cos * time - gravityX * reach, y - startY - speed * sin * time - gravityY * reach],
      terms: {
        along: term(cos, sin),
        alongSpread: term(cos, sin, forces.radial.variance && radialShare),
        across: term(-sin, cos),
        acrossSpread: term(-sin, cos, forces.tangential.variance && tangentialShare),
        right: term(1, 0),
        up: term(0, 1),
        outward: term(startX, startY),
      },
    });
  }
  return observations;
}

const dot = (a: Vector, b: Vector): number => a[0] * b[0] + a[1] * b[1];

/**
 * A radial or tangential force turns as the particle moves, so its path has no formula. This runs the engine's
 * equations on sample particles, and finds by least squares the steady accelerations that come closest.
 * `error` and `extent` are root mean squares, in pixels: of what is left over, and of the distance from the source.
 */
function fitForces(forces: Forces, life: Spread): { fit: Fit; error: number; extent: number } {
  const observations = Array.from({ length: PARTICLES }, (_, particle) => observe(forces, life, particle)).flat();
  const mean = (of: (each: Observation) => number): number =>
    observations.reduce((sum, each) => sum + of(each), 0) / observations.length;
  const fit = Object.fromEntries(TERMS.map((name) => [name, 0])) as Fit;
  for (let round = 0; round < ROUNDS; round++) {
    for (const name of TERMS) {
      const size = mean(({ terms }) => dot(terms[name], terms[name]));
      const change = size && mean(({ terms, miss }) => dot(terms[name], miss)) / size;
      // A term that moves particles by less than this is not worth a block.
      if (!fit[name] && Math.abs(change) * Math.sqrt(size) < 0.5) continue;
      fit[name] += change;
      for (const { miss, terms } of observations) for (const axis of [0, 1]) miss[axis]! -= terms[name][axis]! * change;
    }
  }
  const length = (name: "miss" | "position"): number => Math.sqrt(mean((each) => dot(each[name], each[name])));
  return { fit, error: length("miss"), extent: length("position") };
}

export interface Flight {
  /** Blocks of no length. */
  birth: Action[];
  /** Blocks that run side by side. */
  blocks: Action[];
  /** The blocks run for the longest life, and not for each particle's own. */
  isFullLength: boolean;
}

export function flightOf(settings: Settings, life: Spread, warn: (warning: string) => void): Flight {
  const forces = forcesOf(settings);
  const { x, y, angle, speed, gravity } = forces;
  const { fit, error, extent } = fitForces(forces, life);
  if (error > Math.max(2, extent / 20))
    warn(
      `radial and tangential acceleration have no exact blocks: particles stray about ${Math.round(error)} pixels from the engine's paths, which reach about ${Math.round(extent)}`,
    );
  const longest = life.mean + life.variance;
  const [duration, reach] = [rounded(longest), (longest * longest) / 2];
  const heading = (turn: number): Spread => scaled(angle, -1, 90 - turn);
  // Under QuadIn a steady speed becomes a steady acceleration.
  const push = (name: string, turn: number, mean: number, variance: number): Action[] =>
    mean || variance
      ? [
          {
            type: "Launch",
            name,
            duration,
            ease: "QuadIn",
            angle: rangeOf(heading(turn), "angle"),
            speed: rangeOf(scaled({ mean, variance }, longest / 2)),
          },
        ]
      : [];
  const drift = {
    x: rangeOf(scaled(x, fit.outward * reach, (gravity[0] + fit.right) * reach), "x"),
    y: rangeOf(scaled(y, fit.outward * reach), "y"),
  };
  const pushes: Action[] = [
    ...push("Radial", 0, fit.along, fit.alongSpread),
    ...push("Tangential", 90, fit.across, fit.acrossSpread),
    ...(drift.x || drift.y ? [{ type: "MoveBy", name: "Drift", duration, ease: "QuadIn", ...drift } as const] : []),
  ];
  const isFullLength = pushes.length > 0;
  const launch: Action = {
    type: "Launch",
    duration: isFullLength ? duration : rangeOf(life, "life"),
    angle: rangeOf(heading(0), "angle"),
    speed: rangeOf(speed),
    gravity: rounded(-gravity[1] - fit.up),
  };
  const birth: Action[] =
    x.variance || y.variance ? [{ type: "MoveBy", duration: 0, x: rangeOf(x, "x"), y: rangeOf(y, "y") }] : [];
  return { birth, blocks: [launch, ...pushes], isFullLength };
}
