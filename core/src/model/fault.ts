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

/** A fault whose path is not yet known. Paths are worked out on failure, so valid files pay nothing. */
export class Fault extends Error {
  constructor(
    readonly owner: object,
    readonly key: string | number | undefined,
    reason: string,
  ) {
    super(reason);
  }
}

/** Runs `work`, turning a Fault somewhere in `root` into a FormatError. */
export function locatingFaults<Result>(root: object, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    const { owner, key } = error;
    const path = pathTo(root, owner) + (key === undefined ? "" : step(owner, key));
    throw new FormatError(path.length > 400 ? `${path.slice(0, 200)}…${path.slice(-100)}` : path, error.message);
  }
}

function step(owner: object, key: string | number): string {
  if (Array.isArray(owner)) return `[${key}]`;
  return /^[a-z_]\w*$/i.test(`${key}`) ? `.${key}` : `[${quote(key)}]`;
}

export function pathTo(root: object, wanted: object): string {
  // A Map visits what is added to it, which makes this a breadth-first search that survives cycles.
  const paths = new Map<object, string>([[root, "$"]]);
  for (const [owner, path] of paths) {
    if (owner === wanted) return path;
    for (const key in owner) {
      const value: unknown = owner[key as keyof object];
      if (value && typeof value === "object" && !paths.has(value)) paths.set(value, path + step(owner, key));
    }
  }
  return "$";
}

/** A short description of any value, for messages. */
export function quote(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);
  if (Array.isArray(value)) return `a list of ${value.length}`;
  return value && typeof value === "object" ? "an object" : String(value);
}
