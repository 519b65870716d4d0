import "@fontsource-variable/inter/wght.css";
import "./theme.css";
import "./shell.css";
import { createRoot } from "react-dom/client";
import { enterTyping } from "../commands/keys";
import { App } from "./App";
import { connect } from "./start";

connect();

// A press can change the selection and so remove a field. What was typed in it has to be entered first.
window.addEventListener("pointerdown", ({ target }) => target !== document.activeElement && enterTyping(), true);

createRoot(document.getElementById("app")!).render(<App />);
