import type { Project } from "../../../model/project.js";
import type { Language } from "../kept.js";

export interface SourceFile {
  /** Its name or path, whose extension tells its language. */
  name: string;
  text: string;
}

export interface ReadOptions {
  /** Told from the text if left out. `js` is also TypeScript, and Cocos Creator. */
  language?: Language | undefined;
  /** Where the clips are to go. Receivers are matched with its nodes, whose poses are the defaults of what the code asks them. */
  scene?: Pick<Project, "nodes" | "stage"> & Partial<Pick<Project, "version">>;
  /** The version of the format that the clips may use: the scene's if left out, or else 1. A draw order needs 2. */
  version?: Project["version"] | undefined;
  /** Nodes to use for receivers of other names: `{ "this": "hero" }`. */
  targets?: Record<string, string>;
  /** More of the game's source. Functions there that give an action or an Animation are followed, and C++ headers give their constants. */
  otherFiles?: readonly SourceFile[] | undefined;
  /** The node for an action that the code does not run. */
  node?: string | undefined;
}
