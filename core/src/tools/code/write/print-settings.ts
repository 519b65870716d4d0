import { clampLevel } from "../../../model/properties.js";
import { fixed, isFixed } from "../sum.js";
import type { Body } from "./body.js";
import { accessorOf, type Syntax } from "./dialect.js";
import { type Code, call } from "./layout.js";
import { settingsByNode } from "./settings.js";
import type { Setting } from "./step.js";

/** The class that has a property's setter, where a Node has not. */
const CLASSES = {
  frame: "Sprite",
  flipX: "Sprite",
  flipY: "Sprite",
  text: "Label",
  percentage: "ProgressTimer",
} as const;

/** A setting's value as an expression. */
export function printValue({ property, value }: Setting, body: Body<Syntax>): string {
  if (typeof value === "boolean") return `${value}`;
  if (typeof value === "string" || "argument" in value) return body.text(value);
  if (property === "drawOrder") return body.level(value);
  if (!/^(opacity|r|g|b)$/.test(property)) return body.number(value);
  return body.level(isFixed(value) ? fixed(clampLevel(value.constant)) : value);
}

/** Statements that call the setters of cocos2d-x and cocos2d-js. */
export function printSettings(settings: Setting[], body: Body): Code[] {
  const { dialect } = body;
  return [...settingsByNode(settings)].flatMap(([id, all]) => {
    const values = new Map([...all].map(([property, each]) => [property, printValue(each, body)]));
    const set = (what: string, ...args: Code[]): Code[] => [body.send(body.node(id), `set${what}`, ...args)];
    const [x, y, scaleX, scaleY] = ["x", "y", "scaleX", "scaleY"].map((property) => values.get(property));
    return [...values].flatMap(([property, value]) => {
      if (x && y && (property === "x" || property === "y")) return property === "x" ? set("Position", x, y) : [];
      if (scaleX && scaleY && property.startsWith("scale"))
        return property === "scaleX" ? set("Scale", ...new Set([scaleX, scaleY])) : [];
      if (property === "r") return set("Color", call(dialect.colour, value, values.get("g")!, values.get("b")!));
      if (property === "g" || property === "b") return [];
      if (property in CLASSES) body.nodeAs(all.get(property)!, CLASSES[property as keyof typeof CLASSES]);
      const needsFrame = property === "frame" && dialect.language === "js";
      return set(accessorOf(property), needsFrame ? `cc.spriteFrameCache.getSpriteFrame(${value})` : value);
    });
  });
}
