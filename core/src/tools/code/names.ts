const words = (text: string): string[] => text.trim().split(/\s+/);

/** The keywords of all three languages, common macros, and the names that written code itself uses. */
const RESERVED = new Set(
  words(`
    alignas alignof and and_eq arguments asm assert async auto await bitand bitor bool break case catch char char8_t
    char16_t char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr constinit
    continue debugger decltype default delete do double dynamic_cast else elseif end enum errno eval explicit export
    extends extern false far finally float for friend function goto if implements import in inline instanceof int
    interface let linux local long mutable namespace near new nil noexcept not not_eq null nullptr operator or or_eq
    package private protected public register reinterpret_cast repeat requires return short signed sizeof small static
    static_assert static_cast stderr stdin stdout struct super switch template then this thread_local throw true try
    typedef typeid typename typeof undefined union unix unsigned until using var virtual void volatile wchar_t while
    with xor xor_eq yield
    actionline ax cc ccBezierConfig cocos2d easing frameNamed math onEvent onSound onTween std tween v3`),
);

/** A name for code that is as near to `text` as is safe in every language. */
export function identifier(text: string, fallback: string): string {
  if (text === "this") return "self";
  const [first = "", ...others] = text.normalize("NFKD").replace(/\p{M}/gu, "").match(/\w+/g) ?? [];
  const name = (first + others.map(capitalised).join(""))
    .slice(0, 60)
    .replace(/_{2,}/g, "")
    // The engine's classes and the compiler's macros begin with a capital.
    .replace(/^_?[A-Z]+/, (capitals) => capitals.toLowerCase());
  if (!/^_?[a-z]/.test(name)) return fallback + name;
  return RESERVED.has(name) ? name + capitalised(fallback) : name;
}

export const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

/** Hands out names, numbering one that is already taken. */
export class Names {
  private readonly counts = new Map<string, number>();

  take(wanted: string): string {
    let count = this.counts.get(wanted) ?? 0;
    let name = wanted;
    while (this.counts.has(name)) name = `${wanted}${++count + 1}`;
    this.counts.set(name, 0).set(wanted, count);
    return name;
  }
}

/** For names that come from outside: "constructor" is not an entry. */
export const lookUp = <Entry>(entries: Record<string, Entry>, name: string): Entry | undefined =>
  Object.hasOwn(entries, name) ? entries[name] : undefined;
