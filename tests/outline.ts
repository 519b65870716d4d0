/** An action in brief: `Sequence[MoveBy 0.5, DelayTime 1, Repeat×3[RotateBy 0.5]]`. */
export function outline({ type, children, child, else: other, duration, times }) {
  const inner = children ?? (child && (other ? [child, other] : [child]));
  if (!inner) return duration === undefined ? type : `${type} ${Number(duration.toFixed(3))}`;
  return `${type}${times === undefined ? "" : `×${times}`}[${inner.map(outline).join(", ")}]`;
}
