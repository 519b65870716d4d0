import { easeAt, easeCurve } from "../../../math/ease.js";
import { editorValue } from "./amount.js";
import type { StepEase } from "./step.js";

/** How far an ease goes, and whether it runs backwards on the way. */
export interface EaseRange {
  low: number;
  high: number;
  turnsBack: boolean;
}

export const STRAIGHT: EaseRange = { low: 0, high: 1, turnsBack: false };

export function rangeOf(ease: StepEase | undefined): EaseRange {
  const settings = ease?.settings.map(editorValue) ?? [];
  const [first] = settings;
  const curve = ease && easeCurve({ type: ease.type, rate: first, period: first, overshoot: first, points: settings });
  if (!curve) return STRAIGHT;
  const samples = Array.from({ length: 201 }, (_, index) => easeAt(curve, index / 200));
  const turnsBack = samples.some((sample, index) => sample < (samples[index - 1] ?? 0) - 1e-4);
  return turnsBack ? { low: Math.min(...samples), high: Math.max(...samples), turnsBack } : STRAIGHT;
}

export function overshoots(ease: StepEase | undefined): boolean {
  const { low, high } = rangeOf(ease);
  return low < 0 || high > 1;
}
