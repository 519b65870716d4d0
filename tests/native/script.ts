// A script is a file and some calls. This runs it on the TypeScript runtime, and driver.cpp on the C++ one.
import { createAnimator, createPlayer } from "@actionline/core";
import { decodeText, openProject } from "@actionline/core/authoring";

/** An object's own fields, and the objects inside it. */
const dump = ({ children = [], textParts = {}, ...pose }) => [
  pose,
  [...children, ...["lines", "words", "letters"].flatMap((unit) => textParts[unit] ?? [])].map(dump),
];

/** All that the script sees, in order: errors, events, switches, and what its calls return. */
export async function runScript({ file, bytes, targets: given = {}, calls = [], reactions = [] }) {
  const seen = [];
  const see = (value) => seen.push(JSON.parse(JSON.stringify(value)));
  const targets = structuredClone(given);
  const completions = [];
  const later = [...reactions];
  let project;
  let play;

  function watch(promise) {
    const index = completions.push(null) - 1;
    void promise.then((isReached) => (completions[index] = isReached));
  }

  function request(cue, { marker } = {}) {
    watch(cue.finished);
    if (marker) watch(cue.reached(marker));
  }

  function onEvent(event) {
    see(event);
    if (later.length) call(later.shift());
  }

  const optionsOf = ({ isDeaf, ...options }) => ({ ...options, targets, ...(!isDeaf && { onEvent, onSwitch: see }) });

  const CALLS = {
    player: (options) => (play = createPlayer(project, optionsOf(options))),
    animator(options) {
      const resume = play?.save();
      play?.revert();
      play = createAnimator(project, { ...optionsOf(options), resume });
    },
    drop: () => (play = undefined),
    write: (id, fields) => Object.assign(targets[id], structuredClone(fields)),
    target: (id) => see(dump(targets[id])),
    completions: () => see(completions),
    status: () => see(play.layers ? [play.time, play.layers()] : [play.time, play.duration, play.done]),
    pose: (id) => see(play.pose(id)),
    text: (id) => see(play.text(id)),
    copies: (id) => see(play.copies(id)),
    state: (machine) => see(play.state(machine)),
    resize: ({ width, height, safeArea }) => play.resize(width, height, safeArea),
    language: (tag, strings) => play.setLanguage(tag || undefined, strings),
    restart: (params, seed) => play.restart({ params: params ?? undefined, seed }),
    reached: (marker) => watch(play.reached(marker)),
    play: (clip, options) => request(play.play(clip, options), options),
    queue: (clip, options) => request(play.queue(clip, options), options),
    clear: (layer, mix) => play.clear(layer, { mix }),
  };

  function attempt(work) {
    try {
      work();
    } catch (error) {
      if (error instanceof TypeError) throw error;
      see({ error: error.message });
    }
  }

  const call = ([name, ...args]) => attempt(() => (CALLS[name] ? CALLS[name](...args) : play[name](...args)));

  attempt(() => (project = openProject(file ?? decodeText(Uint8Array.from(bytes)))));
  for (const [index, each] of calls.entries()) {
    if (!project || (index && !play)) break;
    if (each[0] === "completions") await Promise.resolve();
    call(each);
  }
  return seen;
}
