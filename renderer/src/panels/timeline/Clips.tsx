import type { Clip } from "@actionline/core";
import { Command as List } from "cmdk";
import { Check, ChevronDown, Infinity as Endless, Plus } from "lucide-react";
import { Popover } from "radix-ui";
import { type ReactElement, type ReactNode, useState, type WheelEvent } from "react";
import { showClip } from "../../commands/clips";
import { CLIP_MENU, runCommand } from "../../commands/registry";
import { clipOf } from "../../edits/doc";
import { useDocument } from "../../state/document";
import { CommandButton } from "../common/CommandButton";
import { WithContextMenu } from "../common/CommandMenu";
import "./clips.css";

/** With this many clips, some tabs may be out of sight. */
const LISTED_FROM = 4;

const LoopIcon = ({ clip }: { clip: Clip }): ReactNode => clip.loop && <Endless size={13} className="loop-icon" />;

/** Keeps the current tab in sight, also when the bar around the tabs changes their room. */
function keepInSight(tab: HTMLElement | null): (() => void) | undefined {
  if (!tab) return undefined;
  const observer = new ResizeObserver(() => tab.scrollIntoView({ block: "nearest", inline: "nearest" }));
  for (const element of [tab, tab.parentElement!]) observer.observe(element);
  return () => observer.disconnect();
}

function scrollSideways({ currentTarget, deltaY }: WheelEvent): void {
  currentTarget.scrollLeft += deltaY;
}

function ClipList({ clips, clipIndex }: { clips: Clip[]; clipIndex: number }): ReactElement {
  const [open, setOpen] = useState(false);
  const [query, setQuery] = useState("");
  const words = query.toLowerCase().split(/\s+/);
  const found = [...clips.entries()].filter(([, { name }]) => words.every((word) => name.toLowerCase().includes(word)));
  const show = (shown: boolean): void => {
    setOpen(shown);
    setQuery("");
  };
  return (
    <Popover.Root open={open} onOpenChange={show}>
      <Popover.Trigger className="button flat clip-count" aria-label={`All ${clips.length} clips`} title="Find a clip">
        {clips.length} <ChevronDown size={13} />
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          className="menu clip-list"
          aria-label="Find a clip"
          side="top"
          sideOffset={6}
          collisionPadding={8}
        >
          <List shouldFilter={false} label="Find a clip" vimBindings={false} defaultValue={`${clipIndex}`}>
            <List.Input value={query} onValueChange={setQuery} placeholder="Find a clip" />
            <List.List>
              {found.map(([index, clip]) => (
                <List.Item
                  key={clip.name}
                  value={`${index}`}
                  className="menu-item"
                  onSelect={() => {
                    show(false);
                    showClip(index);
                  }}
                >
                  {index === clipIndex && <Check size={13} className="menu-check" />}
                  <span className="clip-name">{clip.name}</span>
                  <LoopIcon clip={clip} />
                </List.Item>
              ))}
            </List.List>
            {!found.length && <p className="quiet">No clip has that name.</p>}
          </List>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}

export function ClipTabs(): ReactElement {
  const { project, clipIndex } = useDocument(({ committed }) => committed);
  return (
    <>
      <WithContextMenu entries={() => CLIP_MENU}>
        <nav className="clip-tabs" aria-label="Clips" onWheel={scrollSideways}>
          {project.clips.map((clip, index) => (
            <button
              key={clip.name}
              type="button"
              className="button flat"
              title={`${clip.name}${clip.loop ? ", which loops" : ""}. Double-click to rename, right-click for more`}
              aria-current={index === clipIndex}
              ref={index === clipIndex ? keepInSight : undefined}
              onClick={() => showClip(index)}
              onContextMenu={() => showClip(index)}
              onDoubleClick={() => runCommand("clip-rename")}
            >
              <span className="clip-name">{clip.name}</span>
              <LoopIcon clip={clip} />
            </button>
          ))}
        </nav>
      </WithContextMenu>
      {project.clips.length >= LISTED_FROM && <ClipList clips={project.clips} clipIndex={clipIndex} />}
      <CommandButton id="clip-add" label="New clip" className="button flat icon">
        <Plus size={14} />
      </CommandButton>
    </>
  );
}

/** Whether the clip itself loops, in the file and in the game. */
export function LoopSwitch(): ReactElement {
  const loops = useDocument(({ committed }) => !!clipOf(committed).loop);
  return (
    <>
      <button
        type="button"
        role="switch"
        className="button flat loop-switch"
        aria-checked={loops}
        title="The clip starts again at its end, in the game too"
        onClick={() => runCommand("clip-loop")}
      >
        Loop clip
      </button>
      {loops && <CommandButton id="close-loop">Close the loop</CommandButton>}
    </>
  );
}
