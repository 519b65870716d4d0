import { Command as List } from "cmdk";
import { type ReactElement, useState } from "react";
import type { Command } from "../commands/command";
import { keysText } from "../commands/keys";
import { isEnabled, runCommand, SECTIONS } from "../commands/registry";
import { detailOf, secondsText } from "../layout/labels";
import { trackLayouts } from "../layout/rows";
import { currentDoc, selectBlocks } from "../state/document";
import { revealBlock } from "../state/navigation";
import { showOverlay } from "../state/notices";
import { useSelection } from "../state/selection";
import { Modal } from "../ui/Modal";

interface Result {
  key: string;
  label: string;
  aside: string;
  run: () => void;
}

const MOST_BLOCKS = 30;

function resultsFor(query: string): [heading: string, results: Result[]][] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const matches = (text: string): boolean => words.every((word) => text.toLowerCase().includes(word));
  const named = `${useSelection.getState().blocks.size > 1 ? "wrap" : "add"}-${words.join("")}`;
  const says = (text = ""): boolean =>
    words.every((word) =>
      text
        .toLowerCase()
        .split(/[^\p{L}\d]+/u)
        .includes(word),
    );
  // An action's name means adding one, or wrapping several selected blocks. Whole words come before parts of them.
  const rankOf = ({ id, label, about }: Command): number =>
    [id.toLowerCase() === named, says(label), id.startsWith("add-") && says(about), matches(label), true].indexOf(true);
  const commands = Object.entries(SECTIONS)
    .map(([heading, list]) => ({
      heading,
      found: list
        .filter(
          (command) =>
            command.id !== "search" && matches(`${command.label} ${command.about ?? ""}`) && isEnabled(command),
        )
        .sort((a, b) => rankOf(a) - rankOf(b)),
    }))
    .filter(({ found }) => found.length)
    .sort((a, b) => rankOf(a.found[0]!) - rankOf(b.found[0]!))
    .map(({ heading, found }): [string, Result[]] => [
      heading,
      found.map(({ id, label, keys }) => ({
        key: id,
        label,
        aside: keys ? keysText(keys[0]!) : "",
        run: () => runCommand(id),
      })),
    ]);
  const blocks: Result[] = [];
  let isBlockName = false;
  for (const { id, action, timing, start } of words.length
    ? trackLayouts(currentDoc()).flatMap(({ boxes }) => boxes)
    : []) {
    const label = `${action.type} ${detailOf(action)}`;
    if (!matches(`${label} ${timing.node}`)) continue;
    isBlockName ||= !blocks.length && action.name?.toLowerCase() === words.join(" ");
    const run = (): void => {
      selectBlocks([id]);
      revealBlock(id);
    };
    if (
      blocks.push({ key: `block ${id}`, label, aside: `${timing.node} · ${secondsText(start)}`, run }) === MOST_BLOCKS
    )
      break;
  }
  return commands.toSpliced(isBlockName ? 0 : commands.length, 0, ["Go to a block", blocks]);
}

export function Search(): ReactElement {
  const [query, setQuery] = useState("");
  const close = (): void => showOverlay(undefined);
  const groups = resultsFor(query).filter(([, results]) => results.length);
  return (
    <Modal title="Search commands and blocks" bare className="search" onClose={close}>
      <List shouldFilter={false} label="Search commands and blocks" vimBindings={false}>
        <List.Input value={query} onValueChange={setQuery} placeholder="Type a command, or a block to add or find" />
        <List.List>
          {groups.map(([heading, results]) => (
            <List.Group key={heading} heading={heading}>
              {results.map(({ key, label, aside, run }) => (
                <List.Item
                  key={key}
                  value={key}
                  className="menu-item"
                  onSelect={() => {
                    close();
                    run();
                  }}
                >
                  {label}
                  <span className="menu-keys">{aside}</span>
                </List.Item>
              ))}
            </List.Group>
          ))}
        </List.List>
        {!groups.length && <p className="quiet">Nothing matches.</p>}
      </List>
    </Modal>
  );
}
