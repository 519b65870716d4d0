// 2,000 animators, each switching twice a second, against as many players of plain objects. A part of `npm run bench`.
import { getHeapSpaceStatistics } from "node:v8";
import { createAnimator, createPlayer, loadProject } from "@actionline/core";
import { ANIMATORS, FRAMES_TO_SWITCH, SWITCHING, switcher } from "./games/switching.js";
import { goal, median, round } from "./measure.mjs";

const project = loadProject(SWITCHING);
const newTargets = () => ({ it: { x: 200.5, y: 200.5, rotation: 0.5, scaleX: 1.5, scaleY: 1.5, opacity: 254.5 } });
const many = (make) => Array.from({ length: ANIMATORS }, make);

/** The processor's time, which other load on the machine disturbs less than the clock's. */
function nanoseconds(frame, frames) {
  const before = process.cpuUsage();
  for (let count = 0; count < frames; count++) frame();
  const { user, system } = process.cpuUsage(before);
  return ((user + system) * 1000) / frames / ANIMATORS;
}

function stepPlayers(players) {
  for (let index = 0; index < players.length; index++) players[index].step(1 / 60);
}

function stepAnimators(all) {
  for (let index = 0; index < all.length; index++) all[index].step(1 / 60);
}

function switching(source, how) {
  const all = many(() => createAnimator(source, { targets: newTargets() }));
  const switchSome = switcher(all, how);
  const frame = () => {
    switchSome();
    stepAnimators(all);
  };
  return { all, frame };
}

export function animators() {
  const players = many((_, index) => {
    const player = createPlayer(project, { clip: index % 2 ? "pop" : "pop2", loop: true, targets: newTargets() });
    player.seek((index % FRAMES_TO_SWITCH) / FRAMES_TO_SWITCH);
    return player;
  });
  const ways = { send: switching(project, "send"), play: switching({ ...project, machines: [] }, "play") };
  const jobs = { players: () => stepPlayers(players), send: ways.send.frame, play: ways.play.frame };
  const turns = Array.from({ length: 31 }, () =>
    Object.fromEntries(Object.entries(jobs).map(([name, frame]) => [name, nanoseconds(frame, 4 * FRAMES_TO_SWITCH)])),
  ).slice(10);
  const plain = round(median(turns.map((turn) => turn.players)));
  for (const how of Object.keys(ways)) {
    const ratio = median(turns.map((turn) => turn[how] / turn.players));
    const measured = `${round(ratio)} × a player's time; ns: ${round(median(turns.map((turn) => turn[how])))} and ${plain}`;
    goal(`${ANIMATORS} animators that switch by ${how}`, measured, ratio <= 2, "2 ×");
  }

  const young = () => getHeapSpaceStatistics().find((space) => space.space_name === "new_space").space_used_size;
  const { all } = ways.send;
  for (const what of ["a steady frame", "a frame of a mix"]) {
    const allocated = (frames) => {
      if (what !== "a steady frame") for (const animator of all) animator.send("go");
      gc();
      const start = young();
      for (let count = 0; count < frames; count++) stepAnimators(all);
      return young() - start;
    };
    const least = (frames) => Math.min(...Array.from({ length: 4 }, () => allocated(frames)));
    const bytes = (least(5) - least(1)) / 4 / ANIMATORS;
    goal(`allocation in ${what}`, `${round(bytes)} bytes an animator`, Math.abs(bytes) < 1, "none");
  }
}
