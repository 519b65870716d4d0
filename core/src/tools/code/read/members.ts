import type { Draft } from "./draft.js";
import type { Call, Reader, Stored } from "./reader.js";
import type { Range } from "./syntax.js";
import { type Known, NOTHING, stringOf } from "./values.js";

// An action that one function keeps in a member, for another to run. The text is read again once it is known what members hold.

const CACHED = "the animation ";

/** One key for `_idle`, `m_pIdle`, `this.idle` and the `Idle` of `getIdle()`. */
const memberKey = (label: string): string =>
  label.replace(/^\.?(?:(?:this|self)\.)?(?:m_p(?=[A-Z])|m_|_+)?/, "").toLowerCase();

/** The actions, tweens, Animations and frames in a value. */
function motionIn(value: Known, depth = 0): Known[] {
  if (value.kind === "action" || value.kind === "chain" || (value.kind === "record" && value.role)) return [value];
  const parts = value.kind === "list" ? value.items : value.kind === "record" ? [...value.fields.values()] : [];
  return depth < 2 ? parts.slice(0, 100).flatMap((part) => motionIn(part, depth + 1)) : [];
}

export const holdsMotion = (value: Known | undefined): value is Known => !!value && motionIn(value).length > 0;

/** Code changes these in place, and what one function does must not show in another. */
function copyOf(value: Known, depth = 0): Known {
  if (value.kind === "action") return { ...value, place: undefined };
  if (value.kind === "chain") return { ...value, links: [...value.links], ids: new Map(value.ids) };
  if (depth > 1 || !holdsMotion(value)) return value;
  if (value.kind === "list") return { ...value, items: value.items.map((item) => copyOf(item, depth + 1)) };
  if (value.kind !== "record") return value;
  return { ...value, fields: new Map([...value.fields].map(([key, field]) => [key, copyOf(field, depth + 1)])) };
}

/** A list or a table counts too, as it may be filled later. */
export function remember(label: string, value: Known, { draft, branch }: Reader): void {
  const key = memberKey(label);
  const isLaterChoice = branch && holdsMotion(draft.members.get(key));
  if (/^(action|chain|list|record)$/.test(value.kind) && !isLaterChoice) draft.members.set(key, value);
}

/** What a member holds, if the text puts an action or an Animation in it. */
export function recall(label: string, source: Range, reader: Reader): Known | undefined {
  const { draft, pass } = reader;
  const key = memberKey(label);
  const own = draft.members.get(key) ?? draft.recalled.get(key);
  if (holdsMotion(own)) {
    reader.branch?.watch(label, own);
    return own;
  }
  pass.wanted.add(key);
  const [first, other] = pass.stored.get(key)?.filter((each) => each.draft.syntax !== draft.syntax) ?? [];
  if (!first) return undefined;
  const file = first.draft.syntax && reader.fileAt(first.draft.syntax);
  const maker = first.draft.name + (file ? ` in ${file.name}` : "");
  if (file && !reader.fileAt(source)) draft.visits.push([file, source]);
  if (other) reader.guess(source, `${label} is made in several functions: that of ${maker} is taken`);
  else draft.notes.push([source, `${label} is what ${maker} puts in it`]);
  draft.guesses.push(...first.draft.guesses.slice(0, 100));
  const copy = copyOf(first.value);
  if (copy.kind === "record") copy.label = label;
  draft.recalled.set(key, copy);
  reader.branch?.watch(label, copy);
  return copy;
}

/** `addAnimation(walk, "walk")` and `getAnimation("walk")`, of the engine's cache. */
export function cachedAnimation(method: string, { args, syntax, reader }: Call): Known | undefined {
  const name = args.map(stringOf).find((each) => each !== undefined);
  const label = `${CACHED}"${name}"`;
  if (name === undefined) return undefined;
  if (/^(getAnimation(Cache)?|animationByName)$/.test(method)) return recall(label, syntax, reader);
  const animation = /^(addAnimation|setAnimationCache)$/.test(method) && args.find(holdsMotion);
  if (animation) remember(label, animation, reader);
  return animation ? NOTHING : undefined;
}

/** What the functions of a pass left in members that were looked for. */
export function storedBy(drafts: Draft[], reader: Reader): Map<string, Stored[]> {
  const { pass } = reader;
  const stored = new Map<string, Stored[]>();
  for (const draft of drafts) {
    for (const [key, value] of draft.members) {
      if (!pass.wanted.has(key) || !holdsMotion(value)) continue;
      // The members of another file are another class's.
      if (draft.syntax && reader.fileAt(draft.syntax) && !key.startsWith(CACHED)) continue;
      // A function that only calls the one that makes it is no second maker.
      const at = ({ value: each }: Stored): unknown =>
        motionIn(each).map((part) => ("source" in part ? part.source.from : 0))[0];
      const others = stored.get(key) ?? [];
      const isNew = !draft.followed.size || !others.some((each) => at(each) === at({ value, draft }));
      if (isNew) stored.set(key, [...others, { value, draft }].slice(0, 3));
    }
  }
  return stored;
}

/** Marks the actions that a function leaves for others as used. False if it leaves none. */
export function handOver(draft: Draft, { pass }: Reader): boolean {
  const parts = [...draft.members].flatMap(([key, value]) => (pass.wanted.has(key) ? motionIn(value) : []));
  for (const part of parts) if ("isUsed" in part) part.isUsed = true;
  return parts.length > 0;
}
