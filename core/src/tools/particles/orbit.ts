// The engine's radius mode: a group turns about the source, and the particle slides along it as if along a spoke.
import type { Action, Value } from "../../model/action.js";
import type { Flight } from "./flight.js";
import { UNCHANGED } from "./looks.js";
import { rangeOf, rounded, type Settings, type Spread, scaled } from "./settings.js";

/** `spoke` is the template, `rim` its child, and the particle that child's. The rim turns back, so the particle stays upright. */
export function orbitOf(settings: Settings, life: Spread, rim: string): Flight {
  const { flip } = settings;
  const longest = life.mean + life.variance;
  // The engine puts a particle opposite its angle, which counts anticlockwise.
  const start = scaled(settings.spread("angle"), -flip, 180);
  const turn = scaled(settings.spread("rotatePerSecond"), -flip * longest);
  const onRim = (child: Action): Action => ({ type: "Targeted", target: rim, child });
  const turning = (duration: Value, angle: Spread, link: string): Action[] => [
    { type: "RotateBy", duration, angle: rangeOf(angle, link) },
    onRim({ type: "RotateBy", duration, angle: rangeOf(scaled(angle, -1), link) }),
  ];
  const [from, to] = [settings.spread("maxRadius"), settings.spread("minRadius")];
  return {
    birth: [...turning(0, start, "angle"), onRim({ type: "MoveTo", duration: 0, x: rangeOf(from) })],
    blocks: [
      ...turning(rounded(longest), turn, "turn"),
      ...(to.mean === UNCHANGED ? [] : [onRim({ type: "MoveTo", duration: rangeOf(life, "life"), x: rangeOf(to) })]),
    ],
    isFullLength: true,
  };
}
