import { scale } from "../../sum.js";
import type { Amount } from "../amount.js";
import type { Body } from "../body.js";
import type { Syntax } from "../dialect.js";
import { type Code, call } from "../layout.js";
import { printValue } from "../print-settings.js";
import { settingsByNode } from "../settings.js";
import type { Setting } from "../step.js";

/** How the function being written reaches Creator's nodes. */
export interface Scene {
  body: Body<Syntax>;
  /** The nodes whose moves have to add up. */
  shared: ReadonlySet<string>;
  /** The variable that holds a node's UIOpacity. */
  opacity(id: string): string;
}

export function sceneOf(body: Body<Syntax>, shared: ReadonlySet<string>): Scene {
  const variables = new Map<string, string>();
  const opacity = (id: string): string => {
    if (!variables.has(id)) {
      variables.set(id, body.name(`${body.node(id)}Fade`));
      body.opening.push(body.dialect.declare(variables.get(id)!, body.helper("opacityOf", body.node(id))));
    }
    return variables.get(id)!;
  };
  return { body, shared, opacity };
}

/** Creator's angles are counter-clockwise. */
export const printAngle = (clockwise: Amount, body: Body<Syntax>): string => body.number(scale(clockwise, -1));

export function printSettings(settings: Setting[], { body, opacity }: Scene): Code[] {
  return [...settingsByNode(settings)].flatMap(([id, all]) => {
    const node = body.node(id);
    const value = (property: string): string | undefined =>
      all.has(property) ? printValue(all.get(property)!, body) : undefined;
    const vector = (method: string, field: string, x: string, y: string): Code =>
      call(`${node}.${method}`, value(x) ?? `${node}.${field}.x`, value(y) ?? `${node}.${field}.y`);
    const statement = ({ property, value: given }: Setting): Code | undefined => {
      switch (property) {
        case "x":
        case "y":
          return property === "y" && all.has("x") ? undefined : vector("setPosition", "position", "x", "y");
        case "scaleX":
        case "scaleY":
          return property === "scaleY" && all.has("scaleX")
            ? undefined
            : vector("setScale", "scale", "scaleX", "scaleY");
        case "rotation":
          return `${node}.angle = ${printAngle(given as Amount, body)}`;
        case "opacity":
          return `${opacity(id)}.opacity = ${value(property)}`;
        case "r":
          return body.helper("setColor", node, value("r")!, value("g")!, value("b")!);
        case "visible":
          return body.helper("setVisible", node, value(property)!);
        case "drawOrder":
          return body.helper("setOrder", node, value(property)!);
        case "frame":
          return `${node}.getComponent(Sprite)!.spriteFrame = ${body.listener("frameNamed")}(${value(property)})`;
        case "text":
          return `${node}.getComponent(Label)!.string = ${value(property)}`;
        case "percentage":
          return call(body.listener("onTween"), '"percentage"', node, value(property)!);
        default:
          return undefined;
      }
    };
    return [...all.values()].map(statement).flatMap((code) => (code === undefined ? [] : [[code, ";"]]));
  });
}
