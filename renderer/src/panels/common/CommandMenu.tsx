import { Check, ChevronRight } from "lucide-react";
import { ContextMenu, DropdownMenu, Menubar } from "radix-ui";
import type { ReactElement, ReactNode } from "react";
import type { MenuEntry } from "../../commands/command";
import { keysText } from "../../commands/keys";
import { COMMANDS, isEnabled, runCommand } from "../../commands/registry";

const KITS = { context: ContextMenu, dropdown: DropdownMenu, bar: Menubar };

interface ItemsProps {
  kit: keyof typeof KITS;
  entries: MenuEntry[];
}

/** The items of any kind of menu, straight from the command list. */
export function MenuItems({ kit, entries }: ItemsProps): ReactNode {
  const Menu = KITS[kit] as typeof DropdownMenu;
  return entries.map((entry, index) => {
    if (entry === "-") return <Menu.Separator key={`after ${entries[index - 1]}`} className="menu-rule" />;
    if (typeof entry !== "string") {
      return (
        <Menu.Sub key={entry.label}>
          <Menu.SubTrigger className="menu-item">
            {entry.label}
            <ChevronRight size={14} className="menu-keys" />
          </Menu.SubTrigger>
          <Menu.Portal>
            <Menu.SubContent className="menu" collisionPadding={8}>
              <MenuItems kit={kit} entries={entry.entries} />
            </Menu.SubContent>
          </Menu.Portal>
        </Menu.Sub>
      );
    }
    const command = COMMANDS.get(entry)!;
    const { label, keys, checked } = command;
    const Item = checked ? Menu.CheckboxItem : Menu.Item;
    return (
      <Item
        key={entry}
        className="menu-item"
        disabled={!isEnabled(command)}
        onSelect={() => runCommand(entry)}
        {...(checked && { checked: checked() })}
      >
        {checked?.() && <Check size={13} className="menu-check" />}
        {label}
        {keys && <span className="menu-keys">{keysText(keys[0]!)}</span>}
      </Item>
    );
  });
}

function ContextItems({ entries }: { entries: () => MenuEntry[] }): ReactNode {
  return <MenuItems kit="context" entries={entries()} />;
}

/** Gives `children`, one element, a context menu. `entries` is asked for when it opens. */
export function WithContextMenu({
  entries,
  children,
}: {
  entries: () => MenuEntry[];
  children: ReactElement;
}): ReactElement {
  return (
    <ContextMenu.Root modal={false}>
      <ContextMenu.Trigger asChild>{children}</ContextMenu.Trigger>
      <ContextMenu.Portal>
        <ContextMenu.Content className="menu" collisionPadding={8}>
          <ContextItems entries={entries} />
        </ContextMenu.Content>
      </ContextMenu.Portal>
    </ContextMenu.Root>
  );
}

interface ButtonProps {
  label: string;
  entries: MenuEntry[];
  /** Its icon. */
  children: ReactNode;
}

export function MenuButton({ label, entries, children }: ButtonProps): ReactElement {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger className="button flat icon" aria-label={label} title={label}>
        {children}
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className="menu" align="start" collisionPadding={8}>
          <MenuItems kit="dropdown" entries={entries} />
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
