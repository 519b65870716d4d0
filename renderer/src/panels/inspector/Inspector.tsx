import type { Marker, Stage } from "@actionline/core";
import { EDITOR_FIELDS, STAGE_FIELDS } from "@actionline/core/authoring";
import type { ReactElement } from "react";
import { markersOf, renameClip, updateMarker } from "../../edits/clips/clips";
import { DEFAULT_BACKGROUND, stageOf } from "../../edits/create";
import { clipOf, type Doc, withProject } from "../../edits/doc";
import { findMachine } from "../../edits/machines/machines";
import { nodeIndex } from "../../edits/nodes/node-tree";
import { tryCommit, useDocument } from "../../state/document";
import { existing } from "../../state/poses";
import { selectMarker, useSelection } from "../../state/selection";
import { useTakes } from "../../state/takes";
import { TextField } from "../../ui/TextField";
import { BlockInspector } from "./BlockInspector";
import type { Binding } from "./binding";
import { ChoiceControl } from "./controls";
import { FieldRows } from "./FieldRows";
import { PartInspector } from "./MachineInspector";
import { MarkInspector } from "./MarkInspector";
import { NodeInspector, NodesInspector } from "./NodeInspector";
import { NumberField } from "./NumberField";
import { PosesInspector } from "./PosesInspector";
import { Row } from "./Row";
import { WhyOfSelection } from "./Why";
import "./inspector.css";

const STAGE = {
  width: { ...STAGE_FIELDS.width, unit: "px" as const },
  height: { ...STAGE_FIELDS.height, unit: "px" as const },
  background: { ...STAGE_FIELDS.background, fallback: DEFAULT_BACKGROUND },
  pixelArt: STAGE_FIELDS.pixelArt,
};

const SIZES = [
  "960 × 640",
  "960 × 540",
  "1280 × 720",
  "1920 × 1080",
  "720 × 1280",
  "1080 × 1920",
  "1024 × 768",
  "512 × 512",
  "320 × 180",
];

function asPreset({ values, edit }: Binding): Binding {
  const sized = (old: unknown, preset: unknown): Stage => {
    const [width = 0, height = 0] = `${preset}`.split("×").map(Number);
    return { ...(old as Stage), width, height };
  };
  return {
    values: (values as Stage[]).map(({ width, height }) => `${width} × ${height}`),
    edit: (change) => edit((old) => sized(old, change(undefined))),
  };
}

function ProjectInspector({ doc }: { doc: Doc }): ReactElement {
  const stage: Binding = {
    values: [stageOf(doc.project)],
    edit: (change) => (old) => withProject(old, { stage: change(stageOf(old.project)) as Stage }),
  };
  const editor: Binding = {
    values: [doc.project.editor],
    edit: (change) => (old) => withProject(old, { editor: change(old.project.editor) as object }),
  };
  return (
    <>
      <h3 className="inspector-title">
        {clipOf(doc).name} <span className="quiet">clip</span>
      </h3>
      <p className="inspector-path quiet">Select a block or a node to edit it.</p>
      <Row label="Name">
        <TextField
          label="Clip name"
          value={clipOf(doc).name}
          onEnter={(text) => tryCommit("Rename clip", (old) => renameClip(old, text.trim()))}
        />
      </Row>
      <h3 className="panel-title">Stage</h3>
      <Row label="Preset">
        <ChoiceControl label="Size preset" binding={asPreset(stage)} choices={SIZES} />
      </Row>
      <FieldRows fields={STAGE} owner={stage} />
      <FieldRows fields={EDITOR_FIELDS} owner={editor} />
    </>
  );
}

function MarkerInspector({ marker: { name, time } }: { marker: Marker }): ReactElement {
  function rename(text: string): string | undefined {
    const refusal = tryCommit("Rename marker", (doc) => updateMarker(doc, name, { name: text.trim() }));
    if (!refusal) selectMarker(text.trim());
    return refusal;
  }
  const binding: Binding = {
    values: [time],
    edit: (change) => (doc) => updateMarker(doc, name, { time: change(time) as number }),
  };
  return (
    <>
      <h3 className="inspector-title">
        {name} <span className="quiet">marker</span>
      </h3>
      <p className="inspector-path quiet">Markers are exported, so that a game can seek to them.</p>
      <Row label="Name">
        <TextField label="Name" value={name} onEnter={rename} />
      </Row>
      <Row label="Time">
        <NumberField label="Time" field={{ unit: "s", min: 0 }} binding={binding} />
      </Row>
    </>
  );
}

function Content(): ReactElement {
  const doc = useDocument((state) => state.doc);
  const { blocks, active, node, nodes, marker: markerName, poses, part } = useSelection();
  const marker = markersOf(doc).find(({ name }) => name === markerName);
  const entry = node === undefined ? undefined : nodeIndex(doc.project.nodes).get(node);
  const mark = useTakes((state) => state.mark);
  if (mark) return <MarkInspector project={doc.project} mark={mark} />;
  if (blocks.size) return <BlockInspector key={`${active} ${blocks.size}`} doc={doc} ids={[...blocks]} />;
  const machine = findMachine(doc.project, part?.machine);
  if (machine) return <PartInspector doc={doc} machine={machine} part={part!} />;
  if (marker) return <MarkerInspector key={marker.name} marker={marker} />;
  const posed = existing(doc, poses);
  if (posed.length) return <PosesInspector doc={doc} poses={posed} />;
  const picked = [...nodes].flatMap((id) => nodeIndex(doc.project.nodes).get(id)?.node ?? []);
  if (picked.length > 1) return <NodesInspector nodes={picked} />;
  return entry ? <NodeInspector key={node} node={entry.node} /> : <ProjectInspector doc={doc} />;
}

export function Inspector(): ReactElement {
  return (
    <section className="panel inspector" aria-label="Inspector">
      <h2 className="panel-title">Inspector</h2>
      <div className="inspector-content">
        <Content />
      </div>
      <WhyOfSelection />
    </section>
  );
}
