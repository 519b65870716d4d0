/** What Cocos calls each family of eases, between `Ease` and `In`, `Out` or `InOut`. */
export const ENGINE_FAMILIES: ReadonlyMap<string, string> = new Map([
  ["Sine", "Sine"],
  ["Quad", "QuadraticAction"],
  ["Cubic", "CubicAction"],
  ["Quart", "QuarticAction"],
  ["Quint", "QuinticAction"],
  ["Expo", "Exponential"],
  ["Circ", "CircleAction"],
  ["Back", "Back"],
  ["Bounce", "Bounce"],
  ["Elastic", "Elastic"],
]);

/** "BackOut" is the family "Back" and the mode "Out". A rate ease has the family "". */
export function splitEase(type: string): [family: string, mode: string] {
  const [, family = type, mode = ""] = /^(.*?)(InOut|In|Out)$/.exec(type) ?? [];
  return [family, mode];
}

export const OTHER_MODE: Record<string, string> = { In: "Out", Out: "In", InOut: "InOut" };
