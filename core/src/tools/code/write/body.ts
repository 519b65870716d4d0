import { quote } from "../../../model/fault.js";
import { capitalised, identifier, Names } from "../names.js";
import { formula, isFixed } from "../sum.js";
import type { Amount, Term } from "./amount.js";
import type { Dialect, Listener, NodeClass, Prelude, Signature, Syntax } from "./dialect.js";
import type { Job, Origin } from "./job.js";
import { type Code, call, flat } from "./layout.js";
import type { Text } from "./step.js";

/** The function being written: its arguments, its variables and its statements. */
export class Body<Spelling extends Syntax = Dialect> implements Prelude {
  /** Numbers that are read or drawn once, before anything runs. */
  readonly opening: Code[] = [];
  /** How often each random number is written. */
  private readonly draws = new Map<Term, number>();
  /** Its arguments and variables. */
  variables = 0;
  private lines: Code[] = [];
  private readonly names = new Names();
  private readonly nodes = new Map<string, [name: string, kind: NodeClass]>();
  private readonly params = new Map<string, string>();
  private readonly terms = new Map<Term, string>();
  private readonly listeners = new Set<Listener>();

  constructor(
    readonly job: Job,
    readonly dialect: Spelling,
    private readonly helpers: Set<string>,
    /** A first writing, which tells what nodes there are, and which numbers are used once and need no variable. */
    private readonly trial?: Body<Spelling>,
  ) {
    for (const { target } of job.clip.tracks) this.node(target);
    // A node keeps its name ahead of a parameter, since the reader finds it by that.
    for (const id of trial?.nodes.keys() ?? []) this.node(id);
    for (const param of Object.keys(job.clip.params ?? {})) this.params.set(param, this.argument(param, "value"));
  }

  /** A variable must not hide anything that kept source means. A node or a parameter of the same name is what it means. */
  name(wanted: string, fallback = "value"): string {
    let name: string;
    do name = this.argument(wanted, fallback);
    while (this.job.keptWords.has(name));
    return name;
  }

  private argument(wanted: string, fallback: string): string {
    this.variables++;
    return this.names.take(identifier(wanted, fallback));
  }

  add(...lines: Code[]): void {
    this.lines.push(...lines);
  }

  /** The statements that `write` adds. */
  gather(write: () => void): Code[] {
    const outer = this.lines;
    const lines: Code[] = (this.lines = []);
    write();
    this.lines = outer;
    return lines;
  }

  node(id: string): string {
    if (!this.nodes.has(id)) this.nodes.set(id, [this.argument(id, "node"), "Node"]);
    return this.nodes.get(id)![0];
  }

  /** A step's node, which has to be of a certain class. */
  nodeAs(step: Origin, kind: NodeClass): string {
    const name = this.node(step.node);
    const [, before] = this.nodes.get(step.node)!;
    if (before !== "Node" && before !== kind) {
      this.job.refuse(step, `it needs a ${kind}, and another block needs ${quote(step.node)} to be a ${before}`);
    }
    this.nodes.set(step.node, [name, kind]);
    return name;
  }

  /** A statement that calls a method. */
  send(object: string, method: string, ...args: Code[]): Code {
    return [call(object + this.dialect.arrow + method, ...args), this.dialect.end];
  }

  /** Makes a listener an argument of the function. */
  listener(listener: Listener): string {
    this.listeners.add(listener);
    return listener;
  }

  /** A statement that calls a listener. */
  tell(listener: Listener, ...args: Code[]): Code {
    return [call(this.listener(listener), ...args), this.dialect.end];
  }

  /** A helper's full name. The file will bring it along. */
  helperNamed(name: string): string {
    this.helpers.add(name);
    return `actionline${this.dialect.scope}${name}`;
  }

  helper(name: string, ...args: Code[]): Code {
    return call(this.helperNamed(name), ...args);
  }

  /** A Tween's property as text, as the game knows it. */
  propertyName(property: string): string {
    return this.dialect.text(this.job.formerNames.get(property) ?? property);
  }

  text(text: Text): string {
    return typeof text === "string" ? this.dialect.text(text) : this.params.get(text.argument)!;
  }

  number(amount: Amount): string {
    return formula(amount, (term) => this.term(term), this.dialect.number);
  }

  /** For the levels of a colour and for a draw order, which the engine would cut short. */
  level(amount: Amount): string {
    return isFixed(amount) ? this.dialect.number(Math.round(amount.constant) + 0) : this.number(amount);
  }

  private term(term: Term): string {
    const { dialect } = this;
    const operand = (amount: Amount): string => this.number(amount).replace(/^.*[ -].*$/, "($&)");
    const once = (wanted: string, value: Code): string => {
      if (!this.terms.has(term)) {
        this.terms.set(term, this.name(wanted));
        this.opening.push(dialect.declare(this.terms.get(term)!, value, true));
      }
      return this.terms.get(term)!;
    };
    switch (term.kind) {
      case "argument":
        return this.params.get(term.name)!;
      case "random": {
        const draw = this.helper("between", dialect.number(term.low), dialect.number(term.high));
        this.draws.set(term, (this.draws.get(term) ?? 0) + 1);
        return this.trial?.draws.get(term) === 1 ? flat(draw)! : once(term.field, draw);
      }
      case "rest": {
        const { property } = term;
        const node = this.node(term.node);
        const getter = dialect.getter(node, property, (name) => this.helperNamed(name));
        return once(node + capitalised(property), getter);
      }
      case "round":
        return dialect.round(this.number(term.inner));
      case "max":
        return dialect.max(this.number(term.left), this.number(term.right));
      default:
        return `${operand(term.left)} ${term.kind} ${operand(term.right)}`;
    }
  }

  signature(name: string): Signature {
    const params = Object.entries(this.job.clip.params ?? {});
    return {
      name,
      nodes: [...this.nodes.values()],
      listeners: [...this.listeners].sort(),
      params: params.map(([param, fallback]) => [this.params.get(param)!, fallback]),
    };
  }
}
