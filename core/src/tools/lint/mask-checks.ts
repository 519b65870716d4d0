import { indexNodes } from "../../model/actor.js";
import { blendsIn } from "../../model/blends.js";
import { quote } from "../../model/fault.js";
import type { Project } from "../../model/project.js";
import { actionsIn } from "../authoring/walk.js";
import type { Warning } from "./warning.js";

/** Masks that do not do what they seem to. */
export function maskFaults({ version, nodes, clips }: Project): Warning[] {
  if (version < 2) return [];
  const index = indexNodes(nodes);
  // An Animate can give a frame to any node, a group too.
  const mayGetFrames = (): boolean => actionsIn(clips).some(({ type }) => type === "Animate");
  return [...index.values()].flatMap(({ id, node }) => {
    const { mask, maskInverted } = node!;
    const source = index.get(mask!)?.node;
    const messages: string[] = [];
    if (maskInverted && mask === undefined) messages.push("It has maskInverted, but no mask");
    if (source && !blendsIn(source).length && !mayGetFrames())
      messages.push(`Its mask ${quote(mask)} draws nothing, so it ${maskInverted ? "shows whole" : "never shows"}`);
    const blends = new Set(source ? blendsIn(node!) : []);
    if (blends.size > 1) {
      const lost = [...blends].filter((blend) => blend !== "normal").map(quote);
      messages.push(
        `It is masked and holds unlike blends, so ${lost.join(" and ")} cannot reach what is behind it; mask those nodes one by one`,
      );
    }
    return messages.map((message): Warning => ({ code: "mask", message, action: undefined, node: id }));
  });
}
