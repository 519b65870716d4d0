import { createAnimator, loadProject } from "@actionline/core";

/** Each of `clips` is one action on the node "a", or a clip with its `tracks` by node. */
export const fileOf = (clips, machines?, more = {}) => ({
  format: "actionline",
  version: 2,
  nodes: [{ id: "a" }, { id: "b" }],
  clips: Object.entries(clips).map(([name, each]) => {
    const { tracks, ...clip } = each.type ? { tracks: { a: each } } : each;
    return { name, ...clip, tracks: Object.entries(tracks).map(([target, action]) => ({ target, action })) };
  }),
  ...(machines && { machines }),
  ...more,
});

/** A machine "m" that starts in the first of `states`. */
export const machineOf = (states, more = {}) => ({
  name: "m",
  start: Object.keys(states)[0],
  states: Object.entries(states).map(([name, state]) => ({ name, ...state })),
  ...more,
});

export const newTarget = (more = {}) => ({ x: 100, y: 50, rotation: 0, scaleX: 1, opacity: 255, g: 255, ...more });

/** An animator on the objects `a` and `b`. `heard` collects "event@time". */
export function animate(file, { onEvent, ...options } = {}) {
  const [a, b] = [newTarget(), newTarget()];
  const heard = [];
  const animator = createAnimator(loadProject(file), {
    targets: { a, b },
    onEvent(event) {
      heard.push(`${event.event}@${+event.time.toFixed(6)}`);
      onEvent?.(event, animator);
    },
    ...options,
  });
  return { animator, a, b, heard };
}

/** What a promise has resolved to by now, or "pending". */
export const outcomeOf = (promise) =>
  Promise.race([promise, new Promise((resolve) => setTimeout(resolve, 0, "pending"))]);
