import { X } from "lucide-react";
import { type ReactElement, useEffect, useRef, useState } from "react";
import { openRecent } from "../../files/opening";
import { host } from "../../host/current";
import { useFile } from "../../state/file";
import { useRecent } from "../../state/recent";
import { SAMPLES, showWelcome, useWelcome } from "../../state/samples";
import { toggleSetting, useSettings } from "../../state/settings";
import { CommandButton } from "../common/CommandButton";
import { SampleCard } from "./SampleCard";
import "./welcome.css";

const close = (): void => showWelcome(false);

function Recent(): ReactElement {
  const files = useRecent((recent) => recent.files);
  return (
    <nav className="welcome-recent" aria-label="Recent files">
      <h3 className="panel-title">Recent</h3>
      {files.map((file) => (
        <button key={file.id} type="button" title={file.folder} onClick={() => void openRecent(file)}>
          {file.name}
        </button>
      ))}
      {!files.length && (
        <p className="quiet">
          {host.hasRecentFiles
            ? "Projects that you open or save will be listed here."
            : "This browser cannot open a file again by itself."}
        </p>
      )}
    </nav>
  );
}

/** It blocks nothing: any press outside it, or a key that is meant for the editor, closes it and does its usual job. */
function Screen(): ReactElement {
  const screen = useRef<HTMLElement>(null);
  const [live, setLive] = useState(SAMPLES[0]);
  const atStart = useSettings((settings) => settings.welcome);
  useEffect(() => {
    const listening = new AbortController();
    const isOutside = ({ target }: Event): boolean => !screen.current!.contains(target as Node);
    const options = { signal: listening.signal, capture: true };
    window.addEventListener("pointerdown", (event) => isOutside(event) && close(), options);
    window.addEventListener("drop", close, options);
    window.addEventListener(
      "keydown",
      (event) => (event.key === "Escape" || (isOutside(event) && !/^(Tab|Shift)$/.test(event.key))) && close(),
      options,
    );
    const stop = useFile.subscribe(({ serial }, before) => serial !== before.serial && close());
    return () => {
      listening.abort();
      stop();
    };
  }, []);
  return (
    <section className="welcome" aria-label="Welcome" ref={screen}>
      <div className="welcome-start">
        <h2>
          <img src="icon.png" alt="" width={26} height={26} /> Actionline
        </h2>
        <div>
          <CommandButton id="new" className="button primary">
            New project
          </CommandButton>
          <CommandButton id="open">Open…</CommandButton>
        </div>
        <Recent />
        <label className="quiet">
          <input type="checkbox" checked={atStart} onChange={() => toggleSetting("welcome")} />
          Show this on launch
        </label>
      </div>
      <div className="welcome-samples">
        {SAMPLES.map((sample) => (
          <SampleCard key={sample.file} sample={sample} isLive={sample === live} onPoint={() => setLive(sample)} />
        ))}
      </div>
      <button
        type="button"
        className="button flat icon welcome-close"
        aria-label="Close the welcome screen"
        onClick={close}
      >
        <X size={15} />
      </button>
    </section>
  );
}

/** Covers the stage, and leaves the rest of the editor in reach. */
export function Welcome(): ReactElement | null {
  return useWelcome(({ isShown }) => isShown) ? <Screen /> : null;
}
