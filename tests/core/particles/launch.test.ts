import { ActionManager, createPlayer, launch, loadProject, moveBy, repeat, spawn, speed } from "@actionline/core";
import { expect, test } from "vitest";
import { projectWith } from "../helpers";

const playing = (action) => createPlayer(loadProject(projectWith(action, { version: 2, nodes: [{ id: "a" }] })));

function placeAt(action, time) {
  const player = playing(action);
  player.seek(time);
  return [player.pose("a").x, player.pose("a").y];
}

/** Runge–Kutta on one axis, which knows nothing of the closed form. */
function integrated(velocity, pull, drag, seconds) {
  const h = seconds / 4000;
  let [place, v] = [0, velocity];
  for (let step = 0; step < 4000; step++) {
    const v2 = v + (h / 2) * (pull - drag * v);
    const v3 = v + (h / 2) * (pull - drag * v2);
    const v4 = v + h * (pull - drag * v3);
    const mean = (v + 2 * v2 + 2 * v3 + v4) / 6;
    place += h * mean;
    v += h * (pull - drag * mean);
  }
  return place;
}

const near = (numbers) => numbers.map((number) => expect.closeTo(number, 8));

test.each([0, 1e-300, 1e-12, 1e-6, 0.024, 0.026, 1, 20])("a drag of %d gives the integrated path", (drag) => {
  for (const time of [0.3, 2]) {
    const path = [integrated(150, 0, drag, time), integrated(150 * Math.sqrt(3), -500, drag, time)];
    expect(placeAt(launch(2, 30, 300, { gravity: 500, drag }), time)).toEqual(near(path));
  }
});

test("it adds to other moves, accumulates in laps, and keeps its path under a Speed", () => {
  const thrown = launch(1, 90, 100, { gravity: 200 });
  expect(placeAt(spawn(thrown, moveBy(1, 10, 20)), 0.5)).toEqual(near([55, -15]));
  expect(placeAt(repeat(thrown, 5), 3.5)).toEqual(near([350, -325]));
  expect(placeAt(speed(thrown, 2), 0.25)).toEqual(near([50, -25]));
});

test("the largest numbers give a finite place, even before the start of an ease", () => {
  const wild = launch(1e15, 1e15, 1e15, { gravity: 1e15, drag: 1e15 }, "BackIn");
  expect(placeAt(wild, 3e14).every(Number.isFinite)).toBe(true);
});

test("the manager runs it", () => {
  const [manager, target] = [new ActionManager(), { x: 1, y: 2 }];
  manager.run(target, launch(1, 90, 100, { gravity: 200 }));
  manager.update(0.5);
  expect([target.x, target.y]).toEqual(near([51, -23]));
});
