import type { Action } from "../../model/action.js";
import { mustBe } from "../../model/fault.js";
import type { SceneNode } from "../../model/project.js";
import { type Dictionary, SheetFault } from "../atlas/sheet.js";
import { birthsOf } from "./births.js";
import { flightOf } from "./flight.js";
import { looksOf } from "./looks.js";
import { orbitOf } from "./orbit.js";
import { rangeOf, Settings } from "./settings.js";
import { embeddedTexture, type Texture } from "./texture.js";

/** A particle system of the engine's, ready to become an Emit. */
export interface Emitter {
  /** The file name of its image, if it gives one. */
  textureName: string | undefined;
  /** The image that it holds, if any. */
  texture: Texture | undefined;
  /** A sentence for each thing that blocks cannot match. */
  warnings: string[];
  /** Its template's ids begin with `id`. Without a `frame`, the template is a soft dot. */
  build(id: string, frame?: string): { template: SceneNode; action: Action<"Emit"> };
}

const SOFT_DOT: Partial<SceneNode> = {
  kind: "ellipse",
  gradient: {
    type: "radial",
    stops: [
      { at: 0, color: "#ffffff" },
      { at: 1, color: "#ffffff", opacity: 0 },
    ],
  },
};

const GROUPED = 2;

/** None, the one, or a container of them. */
const grouped = (type: "Spawn" | "Sequence", children: Action[]): Action[] =>
  children.length > 1 ? [{ type, children }] : children;

function textureOf({ textureImageData: data }: Dictionary, warn: (warning: string) => void): Texture | undefined {
  if (!data) return undefined;
  try {
    return embeddedTexture(`${data}`);
  } catch (error) {
    warn(`textureImageData cannot be read: ${(error as Error).message}`);
    return undefined;
  }
}

export function emitterOf(entries: Dictionary): Emitter {
  const settings = new Settings(entries);
  const warnings: string[] = [];
  const warn = (warning: string): void => void warnings.push(warning);
  const mode = settings.number("emitterType");
  if (mode !== 0 && mode !== 1) throw new SheetFault("emitterType", mustBe("0 for gravity or 1 for radius", mode));
  const { life, count, each } = birthsOf(settings, warn);
  const duration = rangeOf(life, "life");
  const looks = looksOf(settings, duration, warn);
  const flight = mode ? undefined : flightOf(settings, life, warn);
  const space = settings.number("positionType") === GROUPED ? "node" : undefined;

  function build(id: string, frame?: string): ReturnType<Emitter["build"]> {
    const [rim, art] = [`${id} rim`, flight ? id : `${id} art`];
    const motion = flight ?? orbitOf(settings, life, rim);
    const onArt = (blocks: Action[]): Action[] =>
      flight ? blocks : grouped("Spawn", blocks).map((child) => ({ type: "Targeted", target: art, child }));
    const ending: Action[] =
      motion.isFullLength && life.variance
        ? grouped("Sequence", [{ type: "DelayTime", duration }, { type: "RemoveSelf" }])
        : [];
    const [child] = grouped("Sequence", [
      ...grouped("Spawn", [...motion.birth, ...onArt(looks.birth)]),
      ...grouped("Spawn", [...motion.blocks, ...onArt(looks.blocks), ...ending]),
    ]);
    const particle: SceneNode = {
      id: art,
      ...(frame === undefined ? SOFT_DOT : { kind: "sprite", frame }),
      ...looks.node,
    };
    return {
      template: flight ? particle : { id, kind: "group", children: [{ id: rim, kind: "group", children: [particle] }] },
      action: { type: "Emit", template: id, ...(count && { count }), each, ...(space && { space }), child: child! },
    };
  }

  // Every fault shows now, while it can be told with the file's name.
  build("");
  const textureName = `${entries.textureFileName ?? ""}`.replace(/^.*[\\/]/, "") || undefined;
  return { textureName, texture: textureOf(entries, warn), warnings, build };
}
