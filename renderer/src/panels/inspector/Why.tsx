import { DEFAULT_POSE, type Timing } from "@actionline/core/authoring";
import { ChevronDown, ChevronRight } from "lucide-react";
import { type ReactElement, useEffect, useMemo, useState } from "react";
import { idOf } from "../../edits/blocks/blocks";
import { type Doc, withTracks } from "../../edits/doc";
import { nodeIndex } from "../../edits/nodes/node-tree";
import { hasOnlyRestPose } from "../../edits/nodes/templates";
import { emitsAt } from "../../layout/boxes";
import { boxOf, trackLayouts } from "../../layout/rows";
import { inputsOf } from "../../preview/analysis/on-stage";
import { lineageOf, lineageProject } from "../../preview/lineage";
import { leavesOf } from "../../preview/narrow";
import { restingPose } from "../../preview/preview";
import { clock, onFrame, preview } from "../../state/clock";
import { useDocument } from "../../state/document";
import { useSelection } from "../../state/selection";
import { toggleSetting, useSettings } from "../../state/settings";
import { currentTakePlayer } from "../../state/take-clock";
import { isTrying, useTrying, useView } from "../../state/view";
import { labelOf } from "./binding";
import { WhyLayers } from "./WhyLayers";
import { shownValue, WhyList } from "./WhyList";
import "./why.css";

const REFRESH_MS = 250;

/** Renders again soon after the time or the poses change: often enough to read, and off the frame's path. */
function useLaggingFrame(): void {
  const [, setCount] = useState(0);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const stop = onFrame(() => {
      timer ??= setTimeout(() => {
        timer = undefined;
        setCount((count) => count + 1);
      }, REFRESH_MS);
    });
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, []);
}

/** The first property that a block drives on the node, or else on an ancestor that passes it down. */
function firstDriven(doc: Doc, node: string): string {
  const playing = isTrying()
    ? currentTakePlayer()
        .layers()
        .map(({ clip }) => clip)
    : [];
  const others = doc.project.clips.flatMap(({ name }, clipIndex) =>
    playing.includes(name) ? { ...doc, clipIndex } : [],
  );
  const leaves = [...others, doc].flatMap((each) => trackLayouts(each)).flatMap(({ root }) => leavesOf(root.timing));
  const driven = lineageOf(doc.project, node).flatMap(({ id }) =>
    leaves.flatMap((leaf) =>
      leaf.node === id ? leaf.drives.filter((key) => id === node || inputsOf(key).length) : [],
    ),
  );
  return driven[0] ?? "x";
}

interface Props {
  doc: Doc;
  node: string;
  suggested: string | undefined;
  /** The node is not the one whose row is selected, as in a Stagger. */
  isOther: boolean;
}

function Why({ doc, node, suggested, isOther }: Props): ReactElement {
  const [property, setProperty] = useState(() => suggested ?? firstDriven(doc, node));
  const isOpen = useSettings((settings) => settings.why);
  const isSetup = useView(({ mode }) => mode === "setup");
  const isTried = useTrying();
  useLaggingFrame();
  const played = useMemo(
    () => isOpen && !isTried && lineageProject(isSetup ? withTracks(doc, []) : doc, node),
    [doc, node, isOpen, isSetup, isTried],
  );
  const resting = restingPose(nodeIndex(doc.project.nodes).get(node)!.node);
  const pose = (!isSetup && (isTried ? currentTakePlayer() : preview).poses.get(node)) || resting;
  const value = shownValue(pose[property]);
  return (
    <div className="why">
      <div className="why-value">
        <h3>
          <button type="button" aria-expanded={isOpen} onClick={() => toggleSetting("why")}>
            {isOpen ? <ChevronDown size={12} /> : <ChevronRight size={12} />}
            Why is it here?
          </button>
        </h3>
        <select aria-label="Property to explain" value={property} onChange={(event) => setProperty(event.target.value)}>
          {[...new Set([...Object.keys(DEFAULT_POSE), ...Object.keys(pose), property])].map((key) => (
            <option key={key} value={key}>
              {labelOf(key)}
            </option>
          ))}
        </select>
        <span title={`${value} ${isSetup ? "at rest" : "at the playhead"}`}>
          {isOther && `of ${node} `}is <b data-testid="why-value">{value}</b>
        </span>
      </div>
      {isOpen && isTried && <WhyLayers node={node} property={property} />}
      {played && <WhyList played={played} node={node} property={property} time={clock.time} />}
    </div>
  );
}

/** For one block it begins with the first thing that the block drives, and again whenever that is another. */
export function WhyOfSelection(): ReactElement | null {
  const doc = useDocument((state) => state.doc);
  const { blocks, active, node: current, nodes, marker } = useSelection();
  const box = active === undefined ? undefined : boxOf(doc, active);
  // Copies have no pose to explain. Where they are born has: it is that of the node that emits them.
  const timing = (emitsAt(box).at(-1) ?? box)?.timing;
  const isOwn = ({ action }: Timing): boolean => !emitsAt(boxOf(doc, idOf(action))).length;
  const leaf = timing && (leavesOf(timing).find(isOwn) ?? timing);
  const node = leaf?.node ?? current;
  const isOne = blocks.size <= 1 && nodes.size <= 1 && marker === undefined;
  if (!isOne || node === undefined || !nodeIndex(doc.project.nodes).has(node) || hasOnlyRestPose(doc.project, node))
    return null;
  const suggested = leaf?.drives[0];
  return (
    <Why
      key={JSON.stringify([node, active, suggested])}
      doc={doc}
      node={node}
      suggested={suggested}
      isOther={node !== current || emitsAt(box).length > 0}
    />
  );
}
