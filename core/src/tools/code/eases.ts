/** One ease of the format, and what the Cocos engines make of it. */
export interface EngineEase {
  /** Its name in the format, such as "BackOut". */
  type: string;
  /** "Back" for BackOut, and "" for the rate eases In, Out and InOut. */
  family: string;
  mode: EaseMode;
  /** Such as `EaseCircleActionOut`. */
  className: string;
  /** The ease of its family with In and Out swapped. */
  swapped: string;
  /** The field that it takes a number from, if any. */
  setting?: "rate" | "period";
  /** The engine's `reverse()` leaves it as it is. Only the older eases are swapped. */
  survivesReverse?: boolean;
}

export type EaseMode = "In" | "Out" | "InOut";

const SWAPPED: Record<EaseMode, EaseMode> = { In: "Out", Out: "In", InOut: "InOut" };

/** `engineName` stands between `Ease` and the mode in the name of a class. */
export const EASE_FAMILIES: Record<string, { engineName: string } & Pick<EngineEase, "setting" | "survivesReverse">> = {
  "": { engineName: "", setting: "rate" },
  Sine: { engineName: "Sine" },
  Quad: { engineName: "QuadraticAction", survivesReverse: true },
  Cubic: { engineName: "CubicAction", survivesReverse: true },
  Quart: { engineName: "QuarticAction", survivesReverse: true },
  Quint: { engineName: "QuinticAction", survivesReverse: true },
  Expo: { engineName: "Exponential" },
  Circ: { engineName: "CircleAction", survivesReverse: true },
  Back: { engineName: "Back" },
  Bounce: { engineName: "Bounce" },
  Elastic: { engineName: "Elastic", setting: "period" },
};

/** The eases that the engines have a class for, by their names in the format. Linear and CubicBezier have none. */
export const ENGINE_EASES: ReadonlyMap<string, EngineEase> = new Map(
  Object.entries(EASE_FAMILIES).flatMap(([family, { engineName, ...traits }]) =>
    (Object.keys(SWAPPED) as EaseMode[]).map((mode): [string, EngineEase] => {
      const [type, swapped] = [family + mode, family + SWAPPED[mode]];
      return [type, { type, family, mode, className: `Ease${engineName}${mode}`, swapped, ...traits }];
    }),
  ),
);
