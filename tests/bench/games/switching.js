// The animators' workload, for Node and for the engines: two clips like pop, and a machine that goes between them.
import { PROJECT } from "./clips.js";

export const ANIMATORS = 2000;
export const FRAMES_TO_SWITCH = 30;

const [pop] = PROJECT.clips;
const [{ action }] = pop.tracks;
const reordered = { ...action, children: [1, 0, 2].map((index) => action.children[index]) };

export const SWITCHING = {
  ...PROJECT,
  version: 2,
  clips: [
    { ...pop, loop: true },
    { name: "pop2", loop: true, tracks: [{ target: "it", action: reordered }] },
  ],
  machines: [
    {
      name: "machine",
      start: "one",
      states: [
        { name: "one", clip: "pop", on: { go: "two" } },
        { name: "two", clip: "pop2", on: { go: "one" } },
      ],
    },
  ],
};

/** A function to call once a frame. It switches a thirtieth of the animators, with the default mix of 0.1 s. */
export function switcher(animators, how) {
  let frame = 0;
  return () => {
    const clip = Math.floor(frame / FRAMES_TO_SWITCH) % 2 ? "pop" : "pop2";
    for (let index = frame++ % FRAMES_TO_SWITCH; index < animators.length; index += FRAMES_TO_SWITCH) {
      if (how === "send") animators[index].send("go");
      else animators[index].play(clip);
    }
  };
}
