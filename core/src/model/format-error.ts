/** An invalid file or action. The message is `path: cause`. */
export class FormatError extends Error {
  override name = "FormatError";

  constructor(
    /** Where the fault is, such as `$.clips[0].tracks[2].action.duration`. */
    readonly path: string,
    readonly reason: string,
  ) {
    super(`${path}: ${reason}`);
  }
}
