import { Command as List } from "cmdk";
import { type ReactElement, useState } from "react";
import { resultsFor } from "../commands/search-results";
import { showOverlay } from "../state/notices";
import { Modal } from "../ui/Modal";

export function Search(): ReactElement {
  const [query, setQuery] = useState("");
  const close = (): void => showOverlay(undefined);
  const groups = resultsFor(query);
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
