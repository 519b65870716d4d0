export function ExportDialogs(): null {
  return null;
}
