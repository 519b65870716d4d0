import { type Actor, findActor } from "../model/actor.js";
import { type CopyBatch, templatesOf } from "../model/copies.js";
import type { Project } from "../model/project.js";
import type { Wording } from "../model/wording.js";
import type { Position } from "./driver.js";

/** The particles of a play or of an animator. */
export interface Emitting {
  /** It only grows, and asking for it works out no pose. */
  readonly batches: readonly CopyBatch[];
  read(): unknown;
}

/** What drawing a play's copies needs of its objects. */
export interface CopyHost {
  find(id: string): object | undefined;
  wording: Wording;
  /** For top-level nodes. */
  origin: Position;
  /** The canvases whose textures its built scene holds. */
  held: (() => Set<HTMLCanvasElement>) | undefined;
}

export interface CopyDrawer {
  /** Call after each step and each seek. */
  update(): void;
  release(): void;
}

/** Of an adapter that draws copies. */
export interface CopyEngine<Target> {
  hide(template: Target): void;
  newDrawer(host: CopyHost, project: Project, particles: Emitting): CopyDrawer;
}

/** It is a template or lies in one. */
export function isInTemplate(project: Project, id: string): boolean {
  const templates = templatesOf(project);
  let actor: Actor | undefined = templates.size ? findActor(project.nodes, id) : undefined;
  while (actor && !templates.has(actor.id)) actor = actor.parent;
  return !!actor;
}
