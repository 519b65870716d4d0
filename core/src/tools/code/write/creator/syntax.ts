import type { Listener, Syntax } from "../dialect.js";
import { data, JS } from "../js.js";
import { layOut } from "../layout.js";
import { HELPERS } from "./helpers.js";

const LISTENERS: Record<Listener, string> = {
  onEvent: "(event: string, target: Node, data?: unknown) => void",
  onSound: "(asset: string, volume: number) => void",
  onTween: "(property: string, target: Node, value: number) => void",
  frameNamed: "(name: string) => SpriteFrame | null",
};

/** An earlier one never plays a `repeatForever` that follows another step. */
const NEEDS = "// For Cocos Creator 3.8.4 or later.";

/** What a file may need from the module "cc". */
const IMPORTS = "Color easing ITweenOption Label math Node Sprite SpriteFrame tween UIOpacity UIRenderer v3".split(" ");

const GETTERS: Record<string, string> = { x: "position.x", y: "position.y", scaleX: "scale.x", scaleY: "scale.y" };

/** TypeScript for Cocos Creator 3. */
export const CREATOR: Syntax = {
  ...JS,
  getter(node, property, helper) {
    if (property === "rotation") return `-${node}.angle`;
    if (property === "opacity") return `${helper("opacityOf")}(${node}).opacity`;
    if (property === "drawOrder") return `${helper("orderOf")}(${node})`;
    return property in GETTERS ? `${node}.${GETTERS[property]}` : `${helper("colorOf")}(${node}).${property}`;
  },
  declare: (name, value) => ["const ", name, " = ", value, ";"],
  closure: (body, isShort) => (isShort ? ["() => { ", body, " }"] : ["() => {", { lines: body }, "}"]),
  define({ name, nodes, listeners, params }, body) {
    const items = [
      ...nodes.map(([node]) => `${node}: Node`),
      ...listeners.map((listener) => `${listener}: ${LISTENERS[listener]}`),
      ...params.map(([param, fallback]) => `${param} = ${data(fallback)}`),
    ];
    return [[`export function ${name}(`, { items }, "): void {", { lines: body }, "}"]];
  },
  file(helpers, functions) {
    const namespace = ["", "namespace actionline {", ...helpers.flatMap((helper) => ["", helper]), "", "}"];
    const lines = [...(helpers.length ? namespace : []), ...functions];
    const words = new Set(
      layOut(lines)
        .replace(/^\s*\/\/.*/gm, "")
        .match(/(?<!\w|[^.]\.)\w+(?![\w:])/g),
    );
    const names = IMPORTS.filter((name) => words.has(name)).map((name) =>
      name === "ITweenOption" ? `type ${name}` : name,
    );
    return [NEEDS, `import { ${names.join(", ")} } from "cc";`, ...lines];
  },
  helpers: HELPERS,
};
