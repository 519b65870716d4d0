import { hasOwn } from "../../model/builtins.js";
import { mustBe, quote, refuse } from "../../model/fault.js";
import { machinesOf, transitionsFrom } from "../../model/machine.js";
import type { Params, Project } from "../../model/project.js";
import { unknownName } from "../../model/suggest.js";

/** The parameters that an animator takes: those of the clips, and those that the machines' conditions test. */
export class ParamNames {
  /** For conditions: the default of the first clip that has each. */
  readonly defaults: Params = Object.create(null);
  /** One clip may take a number, and another a text, under one name. */
  readonly types = new Map<string, Set<string>>();

  constructor(project: Project) {
    const add = (name: string, value: unknown): unknown =>
      this.types.set(name, (this.types.get(name) ?? new Set<string>()).add(typeof value));
    for (const { params = {} } of project.clips) {
      for (const [name, value] of Object.entries(params)) {
        add(name, value);
        if (!hasOwn(this.defaults, name)) this.defaults[name] = value;
      }
    }
    for (const machine of machinesOf(project)) {
      for (const { if: test } of [machine, ...machine.states].flatMap(transitionsFrom))
        if (test) add(test.param, test.value);
    }
  }

  takes(name: string, value: unknown): boolean {
    return !!this.types.get(name)?.has(typeof value) && (typeof value === "string" || Number.isFinite(value));
  }

  check(name: string, value: unknown): void {
    if (this.takes(name, value)) return;
    const types = this.types.get(name) ?? refuse(unknownName("parameter", name, this.types.keys()));
    refuse(`parameter ${quote(name)} ${mustBe(`a ${[...types].join(" or a ")}`, value)}`);
  }
}
