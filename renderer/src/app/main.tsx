import "@fontsource-variable/inter/wght.css";
import "./theme.css";
import "./shell.css";
import { createRoot } from "react-dom/client";
import { followLinkedArt } from "../commands/art";
import { mayLeave, takeDroppedFiles } from "../commands/files";
import { listenForKeys } from "../commands/keys";
import { host } from "../host/current";
import { App } from "./App";

listenForKeys();
followLinkedArt();
host.guardClosing(mayLeave);

// A press can change the selection and so remove a field. What was typed in it has to be entered first.
window.addEventListener(
  "pointerdown",
  ({ target }) => {
    const field = document.activeElement;
    if (field instanceof HTMLInputElement && field !== target && !field.closest('[role="dialog"]')) field.blur();
  },
  true,
);
window.addEventListener("dragover", (event) => event.preventDefault());
window.addEventListener("drop", (event) => {
  const files = [...(event.dataTransfer?.files ?? [])];
  if (!files.length) return;
  event.preventDefault();
  void takeDroppedFiles(files, event);
});

createRoot(document.getElementById("app")!).render(<App />);
