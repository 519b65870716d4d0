import { _decorator, Component, JsonAsset, type Node, SpriteFrame, sys, UITransform, Vec3, view } from "cc";
import { loadProject } from "../../format/load.js";
import { indexNodes } from "../../model/actor.js";
import { machinesOf } from "../../model/machine.js";
import type { Project } from "../../model/project.js";
import { unknownName } from "../../model/suggest.js";
import type { EngineAnimatorOptions } from "../animator-handle.js";
import { animate } from "../bind-animator.js";
import type { EngineAnimator } from "../clocked-animator.js";
import { reportFault } from "../followers.js";
import type { LoadedExport } from "../load.js";
import { type BuiltScene, buildIn, engineFor } from "./adapter.js";
import { cameraOf } from "./input.js";
import { loadExport, naming } from "./load.js";

/** A hundred enemies of one prefab share one export and its textures. */
const loadings = new WeakMap<JsonAsset, Promise<LoadedExport>>();
const projects = new WeakMap<JsonAsset, Project>();

function exportOf(file: JsonAsset): Promise<LoadedExport> {
  const loading = loadings.get(file) ?? loadExport(file);
  loadings.set(file, loading);
  loading.catch(() => loadings.delete(file));
  return loading;
}

function projectIn(file: JsonAsset): Project {
  if (!projects.has(file)) projects.set(file, loadProject(file.json ?? {}));
  return projects.get(file)!;
}

/** The nodes at or inside `top` that are named after one of the file's. Of namesakes, the nearest counts. */
function targetsIn(top: Node, project: Project): Record<string, Node> {
  const ids = indexNodes(project.nodes);
  const found = new Map<string, Node>();
  const waiting = [top];
  for (const node of waiting) {
    if (ids.has(node.name) && !found.has(node.name)) found.set(node.name, node);
    waiting.push(...node.children);
  }
  if (!found.size) throw new Error(`no node here is named after one of the file's, such as "${[...ids.keys()][0]}"`);
  return Object.fromEntries(found);
}

/** What the component does, without what Creator's inspector needs to know of it. */
class Player extends Component {
  /** What its node emits, with the argument of `onEvent`, `onSwitch` and `onPointer`. */
  static get EventType() {
    return { EVENT: "actionline-event", SWITCH: "actionline-switch", POINTER: "actionline-pointer" } as const;
  }

  file: JsonAsset | null = null;
  clip = "";
  loop = false;
  machine = "";
  buildScene = true;
  piece = "";
  fit = false;
  frames: SpriteFrame[] = [];
  language = "";
  /** What the inspector cannot hold, such as `params` and `strings`. Set it before the component starts. */
  options: Omit<EngineAnimatorOptions, "onEvent" | "onSwitch"> = {};

  /** Undefined until it is ready, and without `buildScene`. */
  scene: BuiltScene | undefined = undefined;
  /** Undefined until it is ready. */
  animator: EngineAnimator | undefined = undefined;
  /** @internal */
  loading: Promise<EngineAnimator> | undefined = undefined;
  /** @internal The animator's, while the component is disabled. */
  keptSpeed: number | undefined = undefined;
  /** @internal The size and the safe area that the scene was last fitted to. */
  fitted = "";

  /** Resolves once it plays, and rejects with the cause if it cannot. Asking for it before `start` begins the loading. */
  get ready(): Promise<EngineAnimator> {
    if (!this.loading) (this.loading = begin(this)).catch((error) => this.isValid && reportFault(error));
    return this.loading;
  }

  /** For a Button's Click Events, whose Custom Event Data is the signal. */
  sendSignal(_event: unknown, signal: string): void {
    this.ready
      .then(
        (animator) => animator.send(signal),
        () => {},
      )
      .catch(reportFault);
  }

  /** For a Button's Click Events, whose Custom Event Data is the clip's name. */
  playClip(_event: unknown, clip: string): void {
    this.ready
      .then(
        (animator) => animator.play(clip),
        () => {},
      )
      .catch(reportFault);
  }

  override start(): void {
    void this.ready;
  }

  override onEnable(): void {
    if (this.animator && this.keptSpeed !== undefined) this.animator.speed = this.keptSpeed;
    this.keptSpeed = undefined;
  }

  override onDisable(): void {
    pause(this);
  }

  override lateUpdate(): void {
    fitScene(this);
  }

  override onDestroy(): void {
    this.animator?.stop();
    this.scene?.destroy();
  }
}

export type ActionlinePlayer = Player;

function pause(player: Player): void {
  if (!player.animator) return;
  player.keptSpeed ??= player.animator.speed;
  player.animator.speed = 0;
}

/** How far the screen's safe area lies inside each edge of a box. */
function safeAreaOf(box: UITransform) {
  const camera = cameraOf(box.node);
  if (!camera) return undefined;
  const [safe, port] = [sys.getSafeAreaRect(), view.getViewportRect()];
  const [low, high] = [
    [safe.xMin, safe.yMin],
    [safe.xMax, safe.yMax],
  ].map(([x, y]) => {
    const onScreen = new Vec3(x! * view.getScaleX() + port.x, y! * view.getScaleY() + port.y, 0);
    return box.convertToNodeSpaceAR(camera.screenToWorld(new Vec3(), onScreen));
  }) as [Vec3, Vec3];
  const { width, height, anchorX, anchorY } = box;
  // A box that is sliding off the screen must keep some area.
  const inset = (length: number, most: number): number => Math.floor(Math.min(Math.max(length || 0, 0), most / 4));
  return {
    left: inset(low.x + anchorX * width, width),
    right: inset((1 - anchorX) * width - high.x, width),
    bottom: inset(low.y + anchorY * height, height),
    top: inset((1 - anchorY) * height - high.y, height),
  };
}

function fitScene(player: Player): void {
  const { scene, node } = player;
  const box = player.fit && scene?.root.isValid && node.getComponent(UITransform);
  if (!scene || !box || !(box.width > 0 && box.height > 0)) return;
  const { width, height, anchorX, anchorY } = box;
  const key = `${[width, height, anchorX, anchorY, view.getScaleX(), sys.getSafeAreaRect()]}`;
  if (key === player.fitted) return;
  player.fitted = key;
  scene.resize(width, height, safeAreaOf(box));
  const { x, y } = scene.root.position;
  scene.root.setPosition(x + (0.5 - anchorX) * width, y + (0.5 - anchorY) * height);
}

function start(player: Player, project: Project, loaded: LoadedExport | undefined): EngineAnimator {
  const { node, loop } = player;
  const typed = [player.clip, player.machine, player.piece, player.language];
  const [clip, machine, piece, language] = typed.map((name) => name.trim() || undefined);
  const all = machinesOf(project);
  const names = all.map(({ name }) => name);
  if (machine && !names.includes(machine)) throw new Error(unknownName("machine", machine, names));
  const wanted = machine ? [machine] : clip ? [] : undefined;
  const { EVENT, SWITCH, POINTER } = Player.EventType;
  const options: EngineAnimatorOptions = {
    ...(language && { language }),
    ...player.options,
    onEvent: (event) => node.emit(EVENT, event),
    onSwitch: (change) => node.emit(SWITCH, change),
  };
  if (loaded)
    player.scene = buildIn(node, loaded, { ...options, onPointer: (what) => node.emit(POINTER, what) }, piece, wanted);
  const bound = wanted && all.length ? { ...project, machines: all.filter(({ name }) => name === machine) } : project;
  const animator = (player.animator =
    player.scene?.animator ??
    animate(engineFor(project, player.frames), bound, { ...options, targets: targetsIn(node, project) }));
  fitScene(player);
  const first = clip ?? (all.length || piece ? undefined : project.clips[0]?.name);
  if (first !== undefined) animator.play(first, loop ? { loop } : {});
  if (!player.enabledInHierarchy) pause(player);
  return animator;
}

function begin(player: Player): Promise<EngineAnimator> {
  const { file, node } = player;
  return naming(`Actionline on the node ${JSON.stringify(node.name)}`, async () => {
    if (!file) throw new Error('it has no "File": drag an export there');
    const loaded = player.buildScene ? await exportOf(file) : undefined;
    if (!player.isValid) throw new Error("it was destroyed while it loaded");
    return start(player, loaded?.project ?? projectIn(file), loaded);
  });
}

function isBuilding(this: Player): boolean {
  return this.buildScene;
}

/** The package is plain JavaScript, so the decorators are called by hand. */
function registered(): typeof Player {
  const properties = {
    file: { type: JsonAsset, tooltip: "An export from Actionline" },
    clip: { tooltip: "The clip to play. If this and Machine are empty: all machines, or else the first clip" },
    loop: { tooltip: "Loops the clip, even if the file does not" },
    machine: { tooltip: "The one machine to start" },
    buildScene: { tooltip: "Makes the file's nodes. If off, animates the nodes in this one that are named after them" },
    piece: { tooltip: "The one node of the file to build. All, if empty", visible: isBuilding },
    fit: { tooltip: "Fits the stage into this node's box, and applies its pins", visible: isBuilding },
    language: { tooltip: "One of the file's translations, such as de. The texts as typed, if empty" },
    frames: {
      type: [SpriteFrame],
      tooltip: "Frames for the clips, beside those of each sprite's atlas",
      visible(this: Player) {
        return !this.buildScene;
      },
    },
  };
  for (const [name, options] of Object.entries(properties)) _decorator.property(options)(Player.prototype, name);
  _decorator.ccclass("actionline.Player")(Player);
  return Player;
}

/**
 * Plays an export on its node. Creator lists only a project's own scripts, so extend it in one:
 * `@ccclass("Actionline") export class Actionline extends ActionlinePlayer {}`.
 */
export const ActionlinePlayer = /* @__PURE__ */ registered();
