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
];
