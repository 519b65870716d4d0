/** Ctrl+wheel zooms time, and a sideways turn pans it by some pixels. Returns what stops that. */
export function followWheel(
  area: HTMLElement,
  zoom: (event: WheelEvent, factor: number) => void,
  pan: (pixels: number) => void,
): () => void {
  function onWheel(event: WheelEvent): void {
    const { deltaX, deltaY, ctrlKey, metaKey, shiftKey } = event;
    const pixels = event.deltaMode ? 20 : 1;
    if (ctrlKey || metaKey) zoom(event, Math.exp(-deltaY * pixels * 0.003));
    else if (shiftKey || Math.abs(deltaX) > Math.abs(deltaY)) pan((deltaX || deltaY) * pixels);
    else return;
    event.preventDefault();
  }
  // React's wheel listeners are passive, and could not keep Ctrl+wheel from zooming the page.
  area.addEventListener("wheel", onWheel, { passive: false });
  return () => area.removeEventListener("wheel", onWheel);
}
