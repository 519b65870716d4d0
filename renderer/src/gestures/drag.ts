/** Where the pointer is and which keys are held. */
export interface Pointer {
  clientX: number;
  clientY: number;
  /** Ctrl, or Cmd. */
  free: boolean;
  alt: boolean;
  shift: boolean;
}

export interface Gesture {
  /** Recomputes everything from the state at the start. */
  move(pointer: Pointer): void;
  release?(): void;
  cancel?(): void;
  /** Called last, after a release or a cancel. */
  end?(): void;
  /** Called on every frame of the drag. True if it scrolled, so that `move` has to run again. */
  scroll?(pointer: Pointer): boolean;
}

type Press = Pick<MouseEvent, "clientX" | "clientY" | "ctrlKey" | "metaKey" | "altKey" | "shiftKey">;

const DRAG_DISTANCE = 3;
let pressed = false;
let presses = 0;

/** A number for the press that is under way, or 0. */
export const currentPress = (): number => (pressed ? presses : 0);

/** Keys do nothing else while the pointer is down on something. */
export const isDragging = (): boolean => pressed;

const keysOf = ({ ctrlKey, metaKey, altKey, shiftKey }: Omit<Press, "clientX" | "clientY">) => ({
  free: ctrlKey || metaKey,
  alt: altKey,
  shift: shiftKey,
});

export const pointerOf = (event: Press): Pointer => ({
  clientX: event.clientX,
  clientY: event.clientY,
  ...keysOf(event),
});

/** Follows a press. Past 3 pixels it is a drag, made by `begin`; released before that, a `click`. Esc cancels. */
export function followPress(press: Press, cursor: string, begin: () => Gesture, click?: () => void): void {
  if (pressed) return;
  pressed = true;
  presses++;
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  let pointer = pointerOf(press);
  let gesture: Gesture | undefined;
  let frame = 0;

  const scrollOn = (): void => {
    frame = requestAnimationFrame(scrollOn);
    if (gesture?.scroll?.(pointer)) gesture.move(pointer);
  };
  const finish = (released: boolean): void => {
    listening.abort();
    cancelAnimationFrame(frame);
    pressed = false;
    document.body.classList.remove("dragging");
    try {
      (!released ? gesture?.cancel : gesture ? gesture.release : click)?.();
    } finally {
      gesture?.end?.();
    }
  };
  const onMove = (event: PointerEvent): void => {
    // The panel dividers would measure the page on every move.
    event.stopPropagation();
    pointer = pointerOf(event);
    if (!gesture) {
      if (Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < DRAG_DISTANCE) return;
      gesture = begin();
      document.body.style.setProperty("--drag-cursor", cursor);
      document.body.classList.add("dragging");
      scrollOn();
    }
    gesture.move(pointer);
  };
  const onKey = (event: KeyboardEvent): void => {
    event.preventDefault();
    event.stopPropagation();
    if (event.key === "Escape") return finish(false);
    pointer = { ...pointer, ...keysOf(event) };
    gesture?.move(pointer);
  };
  window.addEventListener("pointermove", onMove, options);
  window.addEventListener("pointerup", () => finish(true), options);
  window.addEventListener("pointercancel", () => finish(false), options);
  window.addEventListener("blur", () => finish(false), { signal: listening.signal });
  window.addEventListener("keydown", onKey, options);
  window.addEventListener("keyup", onKey, options);
}
