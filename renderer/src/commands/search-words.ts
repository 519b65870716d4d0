/** What the interface and the manual call things, where a command's label does not say it. By the command's id. */
export const SEARCH_WORDS: Record<string, string[]> = {
  "add-DelayTime": ["wait", "add wait", "add a wait", "delay", "gap", "hold"],
  "add-CallFunc": ["event", "callback"],
  "add-Animate": ["flipbook", "sprite animation"],
  "add-FlashTo": ["hit", "white"],
  "add-SaturateTo": ["grey", "gray", "desaturate"],
  "add-Follow": ["camera"],
  "add-SetText": ["change text"],
  "add-If": ["condition", "branch", "when"],
  "add-Spawn": ["together", "parallel"],
  why: ["why", "explain"],
  "next-warning": ["warning", "warnings", "problems", "errors"],
  "choose-ease": ["ease", "eases", "easing", "curve"],
  "save-preset": ["my presets"],
  "param-number": ["params", "parameters", "bind"],
  "roll-seed": ["random", "seed"],
  import: ["assets", "art", "image", "sprite sheet"],
  "node-text": ["label"],
  "node-panel": ["nine-slice"],
  "make-clip": ["sub-clip"],
  setup: ["rest pose"],
  anchor: ["pivot"],
  keys: ["shortcuts", "help"],
  "append-reverse": ["reverse"],
};

/** Commands that take work away: how the label begins, and the words that someone who means it would type. */
export const DESTRUCTIVE: [start: string, typed: string][] = [
  ["Delete", "delete"],
  ["Remove", "remove"],
  ["Discard", "discard"],
  ["Cut", "cut"],
  ["Unwrap", "unwrap"],
  ["Inline", "inline"],
  ["Clear recent", "clear recent"],
  ["New project", "new"],
];
