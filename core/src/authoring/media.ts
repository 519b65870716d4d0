/** The art and sounds that a project can hold: each file extension's media type. */
export const MEDIA_TYPES: ReadonlyMap<string, string> = new Map([
  ["png", "image/png"],
  ["jpg", "image/jpeg"],
  ["jpeg", "image/jpeg"],
  ["webp", "image/webp"],
  ["svg", "image/svg+xml"],
  ["wav", "audio/wav"],
  ["ogg", "audio/ogg"],
  ["mp3", "audio/mpeg"],
]);
