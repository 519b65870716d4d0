// "Particles" of docs/format.md. Each copy is expanded and interpreted by itself, as a scene of its template.
import { ease, reach } from "./eases";
import { hash } from "./random";

const EPS = 1e-9;

export const saltAfter = (salt, lap) => (salt || lap ? hash(salt, lap) : 0);

const isEased = (a) => a.ease && a.ease !== "Linear";

/** When an action first removes the node `root`, as far as that shortens a life. */
export function removalOf(a, node, root, lengthOf) {
  const inside = (child, on = node) => removalOf(child, on, root, lengthOf);
  if (a.type === "RemoveSelf" && !a.disabled && node === root) return 0;
  if (a.disabled || isEased(a) || a.type === "ReverseTime" || a.type === "Emit" || a.times === 0) return Infinity;
  if (a.child) return inside(a.child, a.type === "Targeted" ? a.target : node) / (a.type === "Speed" ? a.speed : 1);
  let [start, first] = [0, Infinity];
  for (const child of a.children ?? []) {
    first = Math.min(first, start + inside(child));
    if (a.type === "Sequence") start += lengthOf(child);
  }
  return first;
}

/** The Emits that are under way at an action's own `time`. `real` turns one of its own times into the clip's. */
export function emitsAt(a, node, time, real, salt, lengthOf) {
  const length = lengthOf(a);
  if (a.disabled || time < -EPS || time >= length - EPS) return [];
  if (isEased(a) && (a.child || a.children || a.copy)) {
    const warped = time <= EPS ? 0 : length * ease(a.ease, time / length);
    const early = Math.abs(warped - length) < 2 * EPS && time < length * reach(a.ease, 1, "first") - EPS;
    const unwarped = (own) => real(length * reach(a.ease, own / length, "first"));
    return emitsAt({ ...a, ease: undefined }, node, early ? length - 2 * EPS : warped, unwarped, salt, lengthOf);
  }
  const from = (start, child, on = node, inner = salt) =>
    emitsAt(child, on, time - start, (own) => real(own + start), inner, lengthOf);
  if (a.type === "Emit") return [{ emit: a, node, time, real, salt }];
  if (a.type === "Targeted") return from(0, a.child, a.target);
  if (a.type === "Speed") return emitsAt(a.child, node, time * a.speed, (own) => real(own / a.speed), salt, lengthOf);
  if (a.type === "ReverseTime")
    return emitsAt(a.child, node, length - time, (own) => real(length - own), salt, lengthOf);
  if (a.child) {
    const period = lengthOf(a.child);
    if (a.times === 1 || !period || period === Infinity) return from(0, a.child);
    const lap = Math.floor((time + EPS) / period);
    return from(lap * period, a.child, node, saltAfter(salt, lap));
  }
  let end = 0;
  return (a.children ?? []).flatMap((child) => {
    const start = end;
    if (a.type === "Sequence") end += lengthOf(child);
    return from(start, child);
  });
}
