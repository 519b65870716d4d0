import { Command as List } from "cmdk";
import { type ReactElement, useState } from "react";
import { keysText } from "../commands/keys";
import { isEnabled, runCommand, SECTIONS } from "../commands/registry";
import { detailOf, secondsText } from "../layout/labels";
import { trackLayouts } from "../layout/rows";
import { currentDoc, selectBlocks } from "../state/document";
import { revealBlock } from "../state/navigation";
import { showOverlay } from "../state/notices";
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
  const commands = Object.entries(SECTIONS).map(([heading, list]): [string, Result[]] => [
    heading,
    list
      .filter((command) => command.id !== "search" && matches(command.label) && isEnabled(command))
      .map(({ id, label, keys }) => ({
        key: id,
        label,
        aside: keys ? keysText(keys[0]!) : "",
        run: () => runCommand(id),
      })),
  ]);
  const blocks: Result[] = [];
  for (const { id, action, timing, start } of words.length
    ? trackLayouts(currentDoc()).flatMap(({ boxes }) => boxes)
    : []) {
    const label = `${action.type} ${detailOf(action)}`;
    if (!matches(`${label} ${timing.node}`)) continue;
    const run = (): void => {
      selectBlocks([id]);
      revealBlock(id);
    };
    if (
      blocks.push({ key: `block ${id}`, label, aside: `${timing.node} · ${secondsText(start)}`, run }) === MOST_BLOCKS
    )
      break;
  }
  // Typing an action's name means adding one, before wrapping in it or any other command that mentions it.
  const namesAction = ([, results]: [string, Result[]]): number =>
    +results.some(({ key }) => key.toLowerCase() === `add-${words.join("")}`);
  return [...commands.sort((a, b) => namesAction(b) - namesAction(a)), ["Go to a block", blocks]];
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
