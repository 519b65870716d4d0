// The graphs of version-2.jsonl. They hold no expected values: the reference interpreter works those out.
import * as A from "@actionline/core";
import { projectWith } from "../helpers";

function sample(name, tracks, { loop, options, nodes = [{ id: "a", drawOrder: 0 }], ...more } = {}) {
  const project = projectWith(tracks, { version: 2, nodes, ...more });
  project.clips[0].loop = loop;
  return { name, project, options };
}

const back = (type, overshoot) => A.moveBy(1, 100, 0, { type, overshoot });
const anywhere = { random: [-100, 100] };
const stride = A.sequence(A.callFunc("go"), A.moveBy(0.8, 100, 0), A.callFunc("end"));
const shuffle = A.sequence(A.delayTime(0.3), A.setOrder(2), A.delayTime(0.3), A.setOrder(-0.5), A.delayTime(0.3));

const row = [{ id: "a", children: [{ id: "b" }, { id: "c" }, { id: "d" }] }];
const withStars = (stars) => ({ nodes: row, params: { stars: 3 }, options: { params: { stars }, seed: 5 } });
const scatter = A.moveBy(0.4, anywhere, 0);
const choice = A.sequence(
  A.ifElse({ param: "stars", is: ">=", value: 2 }, A.sequence(scatter, stride), scatter),
  scatter,
);
const fan = A.moveBy(0.5, { builtin: "index", times: 10, plus: 5 }, { builtin: "count" });

export const VERSION_2_CASES = [
  sample("BackIn with an overshoot", back("BackIn", 4)),
  sample("BackOut with an overshoot of 0", back("BackOut", 0)),
  sample("BackInOut with an overshoot", back("BackInOut", 3)),
  sample(
    "an overshoot draws after its action's fields",
    A.moveBy(1, anywhere, 0, { type: "BackOut", overshoot: { random: [2, 5] } }),
  ),
  sample("SetOrder starts from the node's drawOrder", shuffle, { nodes: [{ id: "a", drawOrder: -1 }] }),
  sample("SetOrder in ReverseTime", A.reverseTime(shuffle)),
  sample("a loop accumulates nothing, and fires in every lap", stride, { loop: true }),
  sample("a lap lasts as long as the longest track", [stride, shuffle], { loop: true }),
  sample("a loop draws once", A.moveBy(0.8, anywhere, anywhere), { loop: true, options: { seed: 3 } }),
  sample("a removed node is back in the next lap", [A.sequence(A.delayTime(0.5), A.removeSelf()), stride], {
    loop: true,
  }),
  sample("a clip that loops plays once in a Clip", A.sequence(A.clip("walk"), A.moveBy(0.5, 0, 50)), {
    clips: [{ name: "walk", loop: true, tracks: [{ target: "a", action: stride }] }],
  }),
  sample("an If takes its child, and its else still draws", choice, withStars(2)),
  sample("an If takes its else, and its child still draws", choice, withStars(1)),
  sample(
    "a count takes the first children, and the others still draw",
    A.sequence(A.stagger(0.2, scatter, "last", { param: "stars" }), scatter),
    withStars(1.5),
  ),
  sample("index and count in a Stagger, and outside one", A.spawn(A.stagger(0.2, fan, "center", 2), fan), withStars(3)),
  sample(
    "an If tests each child's index",
    A.stagger(0.1, A.ifElse({ param: "stars", is: ">", value: { builtin: "index" } }, stride, fan)),
    withStars(2),
  ),
  sample(
    "flash and saturation are clamped to 0–1 when read",
    [A.flashTo(1, 1, "BackOut"), A.saturateTo(1, 0, "BackInOut")],
    {
      nodes: [{ id: "a", drawOrder: 0, flash: 0.25, saturation: 1 }],
    },
  ),
];
