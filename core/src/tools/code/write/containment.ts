import type { Language } from "../kept.js";

// Kept source is the one text of a file that is written as code, always as an argument of a call.
// It stays inside that call if its brackets, strings and comments all close. Whatever a compiler
// might split into tokens differently from this scan is refused.

const STRING = String.raw`"(?:[^"\\\r\n]|\\(?:\r\n|[\s\S]))*"|'(?:[^'\\\r\n]|\\(?:\r\n|[\s\S]))*'`;
const C_COMMENT = String.raw`//[^\r\n]*[\r\n]|/\*[\s\S]*?\*/`;
const sticky = (...patterns: string[]): RegExp => new RegExp(patterns.join("|"), "y");

interface Rules {
  comment: RegExp;
  /** A string, a name or a number. */
  word: RegExp;
  /** Where neither of those matches, this begins one that never ends, or is not allowed. */
  open: RegExp;
  /** Not allowed even in strings and comments. */
  banned: RegExp;
}

const RULES: Record<Language, Rules> = {
  cpp: {
    comment: sticky(C_COMMENT),
    word: sticky(
      String.raw`(?:u8|[uUL])?R"(\w{0,16})\([\s\S]*?\)\1"(?!R")`,
      String.raw`(?:${STRING})(?!\w*R")`,
      String.raw`\.?\d(?:'?\w|\.)*(?![\w."'])`,
      String.raw`[A-Za-z_]\w*(?!\w|(?<=R)")`,
    ),
    open: /["'#\\$\w]|\/[/*]|<%|%>|<:(?!:)|:>|%:|[^\0-\x7f]/y,
    banned: /\\\s*[\r\n]|\?\?[=/'()!<>-]|\r(?!\n)|\0/,
  },
  lua: {
    comment: sticky(String.raw`--\[(=*)\[[\s\S]*?\]\1\]`, String.raw`--(?!\[=*\[)[^\r\n]*[\r\n]`),
    word: sticky(String.raw`\[(=*)\[[\s\S]*?\]\1\]`, STRING, String.raw`\w+`),
    open: /["'\\]|--|\[=*\[/y,
    banned: /\0/,
  },
  js: {
    comment: sticky(C_COMMENT),
    word: sticky(STRING, String.raw`(?:[\w$]|(?!\s)[^\0-\x7f])+`),
    open: /["'\\]|\/[/*]|<!--|-->/y,
    banned: /[\0\u2028\u2029]|<\/script/i,
  },
};

const REGEXP = /\/(?:[^\\/[\r\n]|\\.|\[(?:[^\\\]\r\n]|\\.)*\])+\//y;
const TEMPLATE = /(?:[^\\`$]|\\[\s\S]|\$(?!\{))*(?:`|\$\{)/y;
const BEFORE_REGEXP = /^(?:[-+*/%&|^~!=<>?:;,([{]|return|typeof|case|in|instanceof|void|delete|throw|new|else|do|)$/;
const BEFORE_EITHER = /^(?:[}.]|\+\+|--|of|yield|await|extends|default|break|continue|debugger|control\)|\.keyword)$/;
const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}" };

/** Why `source` could reach outside the call that it is put in, if it could. */
export function breakoutIn(source: string, language: Language): string | undefined {
  const rules = RULES[language];
  if (!source.trim()) return "it is empty";
  if (rules.banned.test(source)) return "it has a character or a line splice that is not allowed";
  const open: { closer: string; endsAs: string }[] = [];
  let at = 0;
  let previous = "";
  const take = (pattern: RegExp): string | undefined => {
    pattern.lastIndex = at;
    const found = pattern.exec(source)?.[0];
    at += found?.length ?? 0;
    return found;
  };
  while (at < source.length) {
    if (take(/\s+/y) ?? take(rules.comment)) continue;
    const word = take(rules.word);
    if (word) {
      previous =
        /^[.#]$/.test(previous) && (BEFORE_REGEXP.test(word) || /^(if|while|for|with)$/.test(word)) ? ".keyword" : word;
      continue;
    }
    if (take(rules.open)) return "a string or a comment does not end, or it has a directive";
    const sign = take(/\+\+|--|[\s\S]/y)!;
    const top = open.at(-1);
    if (language === "js" && (sign === "`" || (sign === "}" && top?.closer === "`"))) {
      if (sign === "}") open.pop();
      const text = take(TEMPLATE);
      if (text === undefined) return "a template does not end";
      if (!text.endsWith("`")) open.push({ closer: "`", endsAs: "" });
      previous = text.endsWith("`") ? "template" : "(";
      continue;
    }
    if (language === "js" && sign === "/") {
      if (BEFORE_EITHER.test(previous)) return "a / could be either a division or a pattern";
      if (BEFORE_REGEXP.test(previous)) {
        at--;
        if (!take(REGEXP)) return "a pattern does not end";
        previous = "pattern";
        continue;
      }
    }
    if (Object.hasOwn(CLOSERS, sign)) {
      const isControl = sign === "(" && /^(if|while|for|with|await)$/.test(previous);
      open.push({ closer: CLOSERS[sign]!, endsAs: isControl ? "control)" : CLOSERS[sign]! });
    } else if (")]}".includes(sign)) {
      if (open.pop()?.closer !== sign) return `a ${sign} closes nothing`;
      previous = top!.endsAs;
      continue;
    } else if (!top && (sign === ";" || sign === ",")) return `it goes on after a ${sign}`;
    previous = sign;
  }
  return open.length ? "a bracket does not close" : undefined;
}
