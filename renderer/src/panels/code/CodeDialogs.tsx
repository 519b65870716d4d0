export function CodeDialogs(): null {
  return null;
}
