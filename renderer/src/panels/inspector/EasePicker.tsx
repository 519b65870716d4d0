import type { Ease } from "@actionline/core";
import { EASE_NAMES, easing } from "@actionline/core/authoring";
import { ChevronDown } from "lucide-react";
import { Popover } from "radix-ui";
import { type KeyboardEvent, type ReactElement, useEffect, useState } from "react";
import { easeName } from "../../layout/labels";
import { commit, draft, dropDraft } from "../../state/document";
import { type Binding, isMixed } from "./binding";
import { EaseIcon } from "./EaseCurve";

const COLUMNS = 6;

const CHOICES: Ease<number>[] = [
  ...EASE_NAMES.filter((name) => name !== "Linear"),
  ...(["In", "Out", "InOut"] as const).map((type) => ({ type, rate: 2 })),
  { type: "CubicBezier", points: [0.4, 0, 0.2, 1] },
  "Linear",
];

/** A dot that travels with the ease, over and over. */
function Runner({ ease }: { ease: Ease<number> }): ReactElement {
  const run = (dot: HTMLElement | null) => {
    const at = easing(ease);
    const frames = Array.from({ length: 81 }, (_, i) => ({ left: `${15 + 70 * at(Math.min(1, i / 60))}%` }));
    const animation = dot?.animate(frames, { duration: 1200, iterations: Infinity });
    return () => animation?.cancel();
  };
  return (
    <div className="ease-runner" aria-hidden>
      <span ref={run} />
    </div>
  );
}

const TYPING_PAUSE_MS = 800;
let typed = { text: "", at: 0 };

/** Arrows go from ease to ease, and typing goes to the first of that name. */
function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -COLUMNS, ArrowDown: COLUMNS }[event.key];
  const buttons = [...event.currentTarget.parentElement!.querySelectorAll("button")];
  if (step) buttons[buttons.indexOf(event.currentTarget as HTMLButtonElement) + step]?.focus();
  if (!/^[a-z]$/i.test(event.key) || event.ctrlKey || event.metaKey) return;
  event.stopPropagation();
  const before = event.timeStamp - typed.at < TYPING_PAUSE_MS ? typed.text : "";
  typed = { text: before + event.key.toLowerCase(), at: event.timeStamp };
  buttons.find((button) => button.textContent.toLowerCase().startsWith(typed.text))?.focus();
}

function Choices({ binding, current }: { binding: Binding; current: string | undefined }): ReactElement {
  const [tried, setTried] = useState<Ease<number>>();
  useEffect(() => dropDraft, []);
  // Picking the ease that a block already has keeps its rate, period or points.
  const editFor = (ease: Ease<number>) =>
    binding.edit((old) => (ease === "Linear" ? undefined : easeName(old as Ease) === easeName(ease) ? old : ease));
  const tryOut = (ease: Ease<number>): void => {
    setTried(ease);
    draft(editFor(ease));
  };
  return (
    <>
      <div className="ease-grid" onPointerLeave={dropDraft}>
        {CHOICES.map((ease) => (
          <Popover.Close
            key={easeName(ease)}
            aria-pressed={easeName(ease) === current}
            onPointerEnter={() => tryOut(ease)}
            onFocus={() => tryOut(ease)}
            onKeyDown={moveFocus}
            onClick={() => commit("Change ease", editFor(ease))}
          >
            <EaseIcon ease={ease} />
            {easeName(ease)}
          </Popover.Close>
        ))}
      </div>
      <Runner ease={tried ?? "Linear"} />
    </>
  );
}

function focusCurrent(event: Event): void {
  const current = (event.target as HTMLElement).querySelector<HTMLElement>('[aria-pressed="true"]');
  if (current) event.preventDefault();
  current?.focus();
}

/** Hovering an ease tries it out on the stage. */
export function EasePicker({ binding }: { binding: Binding }): ReactElement {
  const name = isMixed(binding) ? undefined : easeName(binding.values[0] as Ease | undefined);
  const [opened, setOpened] = useState<{ name: string | undefined }>();
  return (
    <Popover.Root onOpenChange={(open) => setOpened(open ? { name } : undefined)}>
      <Popover.Trigger className="select-like" aria-label={`Ease: ${name ?? "mixed"}`}>
        {name ?? "mixed"}
        <ChevronDown size={13} />
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          className="menu ease-menu"
          aria-label="Eases"
          side="bottom"
          align="end"
          sideOffset={4}
          collisionPadding={8}
          onOpenAutoFocus={focusCurrent}
        >
          <Choices binding={binding} current={opened?.name} />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
