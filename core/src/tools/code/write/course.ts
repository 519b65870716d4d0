import { easeAt, easeCurve } from "../../../math/ease.js";
import { worth } from "./amount.js";
import type { StepEase } from "./step.js";

/** How far an ease goes, and whether it runs backwards on the way. */
export interface Course {
  low: number;
  high: number;
  turnsBack: boolean;
}

export const STRAIGHT: Course = { low: 0, high: 1, turnsBack: false };

export function courseOf(ease: StepEase | undefined): Course {
  const settings = ease?.settings.map(worth) ?? [];
  const curve = ease && easeCurve({ type: ease.type, rate: settings[0], period: settings[0], points: settings });
  if (!curve) return STRAIGHT;
  const levels = Array.from({ length: 201 }, (_, index) => easeAt(curve, index / 200));
  const turnsBack = levels.some((level, index) => level < (levels[index - 1] ?? 0) - 1e-4);
  return turnsBack ? { low: Math.min(...levels), high: Math.max(...levels), turnsBack } : STRAIGHT;
}

export function overshoots(ease: StepEase | undefined): boolean {
  const { low, high } = courseOf(ease);
  return low < 0 || high > 1;
}
