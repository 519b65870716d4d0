import type { Project, TimedInput } from "@actionline/core";
import { animatorParams, DEFAULT_MIX, signalsOf } from "@actionline/core/authoring";
import type { ReactElement } from "react";
import { changeMark, moveMarkTo, sayRefusal } from "../../commands/takes";
import { patched } from "../../edits/doc";
import { machinesOf } from "../../edits/machines/machines";
import { frameLength, shownTime } from "../../gestures/lanes";
import { markText } from "../../layout/take-lanes";
import { currentTakePlayer } from "../../state/take-clock";
import { TextField } from "../../ui/TextField";
import { CommandButton } from "../common/CommandButton";
import { LayerRows, ParamField } from "./input-fields";
import { parseIn } from "./NumberField";
import { Row } from "./Row";

interface NameProps {
  label: string;
  value: string;
  choices: string[];
  onChoose: (name: string) => void;
}

function NameRow({ label, value, choices, onChoose }: NameProps): ReactElement {
  return (
    <Row label={label}>
      <select aria-label={label} value={value} onChange={({ target }) => onChoose(target.value)}>
        {[...new Set([...choices, value])].map((name) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </select>
    </Row>
  );
}

function CallRows({ project, mark }: { project: Project; mark: TimedInput }): ReactElement {
  const change = (changes: object): string | undefined => changeMark("Change mark", patched(mark, changes));
  const choose = (changes: object): void => sayRefusal(change(changes));
  if ("send" in mark) {
    const signals = signalsOf(machinesOf(project));
    return <NameRow label="Signal" value={mark.send} choices={signals} onChoose={(send) => choose({ send })} />;
  }
  if ("set" in mark) {
    const params = animatorParams(project);
    const valueFor = (name: string) => (typeof params[name] === typeof mark.value ? mark.value : params[name]);
    return (
      <>
        <NameRow
          label="Parameter"
          value={mark.set}
          choices={Object.keys(params)}
          onChoose={(set) => choose({ set, value: valueFor(set) })}
        />
        <Row label="Value">
          <ParamField label="Value" value={mark.value} onEnter={(value) => change({ value })} />
        </Row>
      </>
    );
  }
  if ("clear" in mark) {
    const onChange = ({ layer, ...rest }: { layer?: string | undefined }) =>
      change({ ...rest, clear: layer ?? mark.clear });
    return <LayerRows options={{ layer: mark.clear, mix: mark.mix ?? DEFAULT_MIX }} onChange={onChange} isClear />;
  }
  const [call, clip] = "play" in mark ? ["play", mark.play] : ["queue", mark.queue];
  const clips = project.clips.map(({ name }) => name);
  return (
    <>
      <NameRow
        label="Clip"
        value={clip}
        choices={clips}
        onChoose={(name) => choose({ [call]: name, params: undefined })}
      />
      <LayerRows options={mark} onChange={change} />
    </>
  );
}

export function MarkInspector({ project, mark }: { project: Project; mark: TimedInput }): ReactElement {
  const skipped = currentTakePlayer().skipped().get(mark);
  function enterTime(text: string): string | undefined {
    const time = parseIn("s", text);
    return typeof time === "string" ? time : changeMark("Move mark", { ...mark, time });
  }
  return (
    <>
      <h3 className="inspector-title">
        {markText(mark)} <span className="quiet">mark</span>
      </h3>
      {skipped && <p className="inspector-warning">It is skipped: {skipped}</p>}
      <Row label="Time">
        <TextField
          label="Time"
          value={shownTime(mark.time)}
          onEnter={enterTime}
          onStep={(steps) => void moveMarkTo(mark.time + steps * frameLength())}
        />
      </Row>
      <CallRows project={project} mark={mark} />
      <Row label="">
        <CommandButton id="delete">Delete the mark</CommandButton>
      </Row>
    </>
  );
}
