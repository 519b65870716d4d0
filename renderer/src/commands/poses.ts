import { type Doc, Refusal } from "../edits/doc";
import { CHANNELS, type Channel } from "../edits/poses/channels";
import { isStartingPose } from "../edits/poses/starting-pose";
import { frameLength } from "../gestures/lanes";
import { posingTime } from "../gestures/pose";
import { closeLoop } from "../preview/poses/close-loop";
import { deletePoses } from "../preview/poses/delete-pose";
import { arrivalsOf, distinctTimes, marksOf, type PoseRef, poseBlocks, poseBlocksByNode } from "../preview/poses/marks";
import { offsetPhase } from "../preview/poses/phase";
import { posesAsText, posesIn } from "../preview/poses/pose-text";
import { holdPose } from "../preview/poses/set-pose";
import { layoutBlocks, withLayoutAtRest } from "../preview/poses/to-rest";
import { copyPoses, exchangeSides, pastePoses, rigOf } from "../preview/poses/transfer";
import { changeEach } from "../preview/poses/values";
import { clock } from "../state/clock";
import { commit, currentDoc, selectBlocks } from "../state/document";
import { notify } from "../state/notices";
import { hasPoses, movePoses, selectedPoses } from "../state/poses";
import { selectedNodes } from "../state/scene";
import { selectPoses } from "../state/selection";
import { useView } from "../state/view";
import type { Command, MenuEntry } from "./command";
import { hasNode } from "./context";

/** The selected nodes, with all that hangs from them. */
const selectedRig = (): string[] =>
  rigOf(
    currentDoc(),
    selectedNodes().map(({ node }) => node.id),
  );

/** The selected marks, or else the selected rig at the playhead. Taking the playhead off one pose's marks takes them along. */
function meantPoses(): PoseRef[] {
  const time = posingTime() ?? 0;
  const marks = selectedPoses();
  if (distinctTimes(marks.map((mark) => mark.time)).length > 1) return marks;
  return (marks.length ? marks.map(({ node }) => node) : selectedRig()).map((node) => ({ node, time }));
}

const meantNodes = (): string[] => [...new Set(meantPoses().map(({ node }) => node))];

const canPose = (): boolean => hasNode() && useView.getState().mode === "animate";

export const selectedPosesAsText = (): string =>
  posesAsText(copyPoses(currentDoc(), hasPoses() ? selectedPoses() : meantPoses()));

export function pastePosesFrom(data: object): void {
  const time = posingTime();
  const onto = hasPoses() ? [] : selectedRig();
  commit("Paste pose", (doc) => {
    if (time === undefined) throw new Refusal("A pose is pasted at the playhead. Go to Animate first");
    return pastePoses(doc, posesIn(data), time, onto);
  });
}

export function deleteSelectedPoses(label = "Delete pose"): void {
  const before = currentDoc();
  if (!commit(label, (doc) => deletePoses(doc, selectedPoses()))) return;
  if (currentDoc() === before)
    notify("No block leads to this pose, so there is nothing to delete. Select a block to delete that");
  else selectPoses([]);
}

export function nudgePoses(frames: number): void {
  const refusal = movePoses(selectedPoses(), frames * frameLength());
  if (refusal) notify(refusal, true);
}

/** A node that nothing moves yet is given a place and an angle to keep. */
function holdPoses(): void {
  const doc = currentDoc();
  const animated = (node: string): Channel[] => [
    ...new Set(poseBlocks(doc, node).flatMap(({ channel }) => (channel.stepped ? [] : channel))),
  ];
  const time = posingTime()!;
  const nodes = selectedRig().filter((node) => animated(node).length);
  const items = nodes.length
    ? nodes.flatMap((node) => animated(node).map((channel) => ({ node, channel })))
    : selectedNodes().flatMap(({ node }) => CHANNELS.slice(0, 2).map((channel) => ({ node: node.id, channel })));
  commit("Pose here", (old) =>
    changeEach(old, items, (part, { node, channel }) => holdPose(part, node, channel, time)),
  );
}

function selectAllPoses(): void {
  const doc = currentDoc();
  const nodes = hasNode() ? selectedRig() : [...poseBlocksByNode(doc).keys()];
  selectPoses(nodes.flatMap((node) => marksOf(doc, node).map(({ time }) => ({ node, time }))));
}

function selectTheirBlocks(): void {
  const boxes = arrivalsOf(currentDoc(), selectedPoses());
  const ids = boxes.map(({ id, parent }) => (parent && isStartingPose(parent.action) ? parent.id : id));
  if (ids.length) selectBlocks(ids);
}

/** Those that this clip's starting pose lays out: of the selected rig, or with nothing selected, of all. */
export function laidOutNodes(among = hasNode() ? selectedRig() : [...poseBlocksByNode(currentDoc()).keys()]): string[] {
  return among.filter((node) => layoutBlocks(currentDoc(), node).length);
}

const editing = (id: string, label: string, edit: (doc: Doc) => Doc, more: Partial<Command>): Command => ({
  id,
  label,
  enabled: canPose,
  ...more,
  run() {
    const before = currentDoc();
    if (commit(label, edit) && currentDoc() === before) notify(`“${label}” found nothing to change`);
  },
});

export const POSE_COMMANDS: Command[] = [
  { id: "pose-here", label: "Pose here", about: "key keyframe hold", keys: ["W"], enabled: canPose, run: holdPoses },
  editing("pose-mirror", "Mirror the pose", (doc) => exchangeSides(doc, meantPoses(), true), {
    keys: ["Shift+X"],
    about: "flip",
  }),
  editing("pose-swap", "Swap the pose’s sides", (doc) => exchangeSides(doc, meantPoses(), false), {
    keys: ["X"],
    about: "walk left right limbs",
  }),
  editing("close-loop", "Close the loop", (doc) => closeLoop(doc, clock.time), { about: "cycle", enabled: () => true }),
  editing("phase-earlier", "Play the loop a frame earlier", (doc) => offsetPhase(doc, meantNodes(), -frameLength()), {
    about: "offset phase",
  }),
  editing("phase-later", "Play the loop a frame later", (doc) => offsetPhase(doc, meantNodes(), frameLength()), {
    about: "offset phase overlap",
  }),
  { id: "pose-all", label: "Select all poses", about: "ease", keys: ["Ctrl+Shift+A"], run: selectAllPoses },
  { id: "pose-blocks", label: "Select the pose’s blocks", enabled: hasPoses, run: selectTheirBlocks },
  editing("pose-to-rest", "Make this layout the rest pose", (doc) => withLayoutAtRest(doc, laidOutNodes()), {
    about: "setup starting pose all clips",
    enabled: () => laidOutNodes().length > 0,
  }),
];

export const POSE_MENU: MenuEntry[] = "cut copy paste delete - pose-mirror pose-swap - pose-blocks pose-all".split(" ");

export const POSE_BAR_MENU: MenuEntry[] =
  "pose-here copy-pose paste - pose-mirror pose-swap - close-loop phase-earlier phase-later - pose-all pose-blocks - pose-to-rest".split(
    " ",
  );
