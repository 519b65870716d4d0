// What a node's `signals` mean, in the editor and in every engine.
import { templatesOf } from "../model/copies.js";
import { machinesOf, type NodeSignals, signalsOf } from "../model/machine.js";
import type { Project, SceneNode } from "../model/project.js";
import {
  centreOf,
  covers,
  type FigureOf,
  type HitArea,
  hitAreas,
  leadingToSignals,
  type StagePoint,
} from "./hit-areas.js";

export type { StagePoint };

export type PointerEventName = keyof NodeSignals;

/** The mouse, a pen or one finger. */
interface Pointer {
  /** Undefined while it is off the stage, or over something else. */
  at: StagePoint | undefined;
  /** The ids of the nodes that it is over, the innermost first. */
  over: string[];
  pressed: string | undefined;
  /** Where the innermost of them was when the pointer came to it, and when it was pressed. */
  earlier: HitArea[];
}

const idsOf = (area: HitArea | undefined): string[] => area?.owners.map(({ id }) => id) ?? [];

/**
 * Turns pointers into signals. A node always hears `over`, then any number of `down`, `up` and perhaps `click`, then
 * `out`, however many pointers there are and whatever becomes of the node meanwhile.
 */
export class PointerSignals {
  private readonly pointers = new Map<number, Pointer>();
  private nodes: readonly SceneNode[] = [];
  private leading = new Set<SceneNode>();
  private signals = new Map<string, NodeSignals | undefined>();
  private templates: ReadonlySet<string> | undefined = undefined;
  private known: string[] = [];

  /** `send` gets only the signals that a machine takes. */
  constructor(
    project: Project,
    private readonly figureOf: FigureOf,
    private readonly send: (signal: string, node: string, event: PointerEventName) => void,
    /** Hears all five of a node that has any signal, after its signal is sent. */
    private readonly hear?: (node: string, event: PointerEventName) => void,
  ) {
    this.use(project);
  }

  /** Goes on with another version of the project. */
  use(project: Project): void {
    this.known = signalsOf(machinesOf(project));
    this.nodes = project.nodes;
    this.templates = templatesOf(project);
    this.leading = leadingToSignals(project.version > 1 ? project.nodes : []);
    this.signals = new Map([...this.leading].map(({ id, signals }) => [id, signals]));
  }

  /** Whether any node has signals. */
  get isNeeded(): boolean {
    return this.leading.size > 0;
  }

  /** The innermost node with signals at a point. */
  nodeAt(at: StagePoint): string | undefined {
    return idsOf(this.areas().find((area) => covers(area, at)))[0];
  }

  /** Call on every frame too, since nodes move under a pointer that is still. */
  move(id: number, at: StagePoint | undefined): void {
    const pointer = this.pointerAt(id, at);
    const areas = at || pointer.pressed !== undefined ? this.areas() : [];
    const { pressed } = pointer;
    if (pressed !== undefined) {
      // A pressed node keeps the pointer wherever it goes, for as long as the node shows.
      if (areas.some((area) => idsOf(area).includes(pressed))) return;
      this.release(pointer, false);
    }
    const hit = this.hitBy(pointer, areas);
    const [before, now] = [pointer.over, idsOf(hit)];
    if (now[0] !== before[0]) pointer.earlier = areas.filter(({ owners }) => owners[0]!.id === now[0]);
    pointer.over = now;
    const isAlone = (node: string): boolean => !this.others(pointer).some(({ over }) => over.includes(node));
    for (const node of before) if (!now.includes(node) && isAlone(node)) this.emit(node, "out");
    for (const node of [...now].reverse()) if (!before.includes(node) && isAlone(node)) this.emit(node, "over");
  }

  down(id: number, at: StagePoint | undefined): void {
    this.release(this.pointerAt(id, at), false);
    this.move(id, at);
    const pointer = this.pointerAt(id, at);
    const node = (pointer.pressed = pointer.over.find((each) => {
      const { down, up, click } = this.signals.get(each) ?? {};
      return (down ?? up ?? click) !== undefined;
    }));
    if (node === undefined) return;
    const areas = this.areas().filter(({ owners }) => owners[0]!.id === pointer.over[0]);
    pointer.earlier = [...pointer.earlier.slice(0, areas.length), ...areas];
    if (!this.others(pointer).some(({ pressed }) => pressed === node)) this.emit(node, "down");
  }

  up(id: number, at: StagePoint | undefined): void {
    const pointer = this.pointerAt(id, at);
    if (pointer.pressed !== undefined)
      this.release(pointer, idsOf(this.hitBy(pointer, this.areas())).includes(pointer.pressed));
    this.move(id, at);
  }

  /** A finger has lifted, or the system has taken a pointer away. A press that is left ends without a click. */
  remove(id: number): void {
    this.release(this.pointerAt(id, undefined), false);
    this.move(id, undefined);
    this.pointers.delete(id);
  }

  private pointerAt(id: number, at: StagePoint | undefined): Pointer {
    const pointer = this.pointers.get(id) ?? { at, over: [], pressed: undefined, earlier: [] };
    this.pointers.set(id, pointer);
    pointer.at = at;
    return pointer;
  }

  private others(pointer: Pointer): Pointer[] {
    return [...this.pointers.values()].filter((other) => other !== pointer);
  }

  private areas(): HitArea[] {
    return hitAreas(this.nodes, this.leading, this.figureOf, this.templates);
  }

  /**
   * A button that squashes or lifts as it reacts would slip from under a pointer at its edge, and flicker or lose the
   * click. So a node keeps the place where the pointer found it, until it no longer covers that place's centre.
   */
  private hitBy({ at, over, earlier }: Pointer, areas: readonly HitArea[]): HitArea | undefined {
    if (!at) return undefined;
    const centres = earlier.filter((area) => covers(area, at)).map(centreOf);
    const keeps = (area: HitArea): boolean =>
      area.owners[0]!.id === over[0] && centres.some((centre) => covers(area, centre));
    return areas.find((area) => covers(area, at) || keeps(area));
  }

  private release(pointer: Pointer, isClick: boolean): void {
    const node = pointer.pressed;
    pointer.pressed = undefined;
    if (node === undefined || this.others(pointer).some(({ pressed }) => pressed === node)) return;
    this.emit(node, "up");
    if (isClick) this.emit(node, "click");
  }

  private emit(node: string, event: PointerEventName): void {
    const signal = this.signals.get(node)?.[event];
    if (signal !== undefined && this.known.includes(signal)) this.send(signal, node, event);
    this.hear?.(node, event);
  }
}
