import { ACTIONS } from "@actionline/core/authoring";
import { expect, test } from "vitest";
import { findCommands, wordsOf } from "../../renderer/src/commands/search";

const command = (label) => ({ id: label, label, run() {} });
const additions = [...ACTIONS].map(([type, { summary }]) => ({
  id: `add-${type}`,
  label: `Add ${type}`,
  about: summary,
}));
const destructive = ["Delete", "Delete and leave a wait", "Delete node", "Cut", "Clear recent files"].map(command);
const sections = { Edit: destructive, Add: additions, Play: [command("Clear the play range")] };
const first = (query) => findCommands(wordsOf(query), sections, false).sections[0]?.[1][0];

test.each([
  ["wait", "Add DelayTime"],
  ["WAI", "Add DelayTime"],
  ["del", "Add DelayTime"],
  ["dele", "Delete"],
  ["delete wait", "Delete and leave a wait"],
  ["cut", "Cut"],
  ["clear", "Clear the play range"],
  ["clear recent", "Clear recent files"],
  ["event", "Add CallFunc"],
])("%s finds %s", (query, label) => expect(first(query).label).toBe(label));

test("no part of a destructive command's label puts it first, short of its verb", () => {
  for (const { label } of destructive) {
    for (let from = 0; from < label.length; from++) {
      for (let to = from; to <= label.length; to++) {
        const query = label.slice(from, to);
        if (!/^(Dele|Cut|Clear rece)/.test(query)) expect(destructive, query).not.toContain(first(query));
      }
    }
  }
});
