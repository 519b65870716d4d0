import type { Value } from "@actionline/core";
import { Link2 } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { createContext, type ReactElement, type ReactNode, use } from "react";
import { askName } from "../../commands/context";
import { linkOf, withLink } from "../../edits/blocks/links";
import { type Argument, isRange } from "../../edits/blocks/values";
import { addParam, freeParamName, paramsOf } from "../../edits/clips/params";
import { type Doc, unusedName } from "../../edits/doc";
import { commit, currentDoc } from "../../state/document";
import { showShelf } from "../../state/view";
import type { Binding } from "./binding";

/** True around the fields of actions, whose numbers may be parameters or random ranges. */
export const InAction = createContext(false);

/** True where those numbers may also be the `index` or the `count` of a Stagger or an Emit. */
export const InStagger = createContext(false);

/** The links that a range here can join. */
export const Links = createContext<string[]>([]);

export const paramsOfType = (type: string): string[] =>
  Object.entries(paramsOf(currentDoc())).flatMap(([name, value]) => (typeof value === type ? [name] : []));

interface Props {
  label: string;
  binding: Binding;
  /** What the field comes to now. */
  fixed: number | string;
  /** The range to offer, for a number. */
  range?: [number, number];
  /** It may hold pixels, so the screen's edges are offered. */
  isLength?: boolean;
}

const EDGES = ["Left", "Right", "Top", "Bottom"] as const;

const nameFor = (label: string): string =>
  label.replace(/^./, (first) => first.toLowerCase()).replace(/\s+(.)/g, (_, next: string) => next.toUpperCase());

function Items({ label, binding, fixed, range, isLength }: Props): ReactNode {
  const become = (value: Argument) => () =>
    commit(
      `Change ${label}`,
      binding.edit(() => value),
    );
  async function bindToNew(): Promise<void> {
    const editFor = (param: string) => (doc: Doc) => binding.edit(() => ({ param }))(addParam(doc, param, fixed));
    const name = await askName("New parameter", freeParamName(currentDoc(), nameFor(label)), editFor, "Add");
    if (name !== undefined) showShelf("params");
  }
  const item = (text: string, run: () => unknown, key = text): ReactElement => (
    <DropdownMenu.Item key={key} className="menu-item" onSelect={run}>
      {text}
    </DropdownMenu.Item>
  );
  const params = paramsOfType(typeof fixed);
  const isStaggered = use(InStagger);
  const links = use(Links);
  const own = linkOf(binding.values[0]);
  const linking = (link: string | undefined) => binding.edit((old) => withLink(old as Value, link || undefined));
  const link = (name: string | undefined) => () => commit(`Link ${label}`, linking(name));
  const linkToNew = () =>
    askName("New link", unusedName(label === "Duration" ? "life" : nameFor(label), links), linking, "Link");
  return (
    <>
      {binding.values.every(isRange) && (
        <>
          {links.filter((name) => name !== own).map((name) => item(`Link to “${name}”`, link(name)))}
          {item("New link…", linkToNew)}
          {own !== undefined && item(`Unlink from “${own}”`, link(undefined))}
          <DropdownMenu.Separator className="menu-rule" />
        </>
      )}
      {params.map((param) => item(param, become({ param }), `param ${param}`))}
      {params.length > 0 && <DropdownMenu.Separator className="menu-rule" />}
      {range && isStaggered && (
        <>
          {item("index: the child’s or copy’s place, from 0", become({ builtin: "index" }))}
          {item("count: how many take part", become({ builtin: "count" }))}
          <DropdownMenu.Separator className="menu-rule" />
        </>
      )}
      {isLength && (
        <>
          {EDGES.map((side) =>
            item(`screen${side}: the screen’s ${side.toLowerCase()} edge`, become({ builtin: `screen${side}` })),
          )}
          <DropdownMenu.Separator className="menu-rule" />
        </>
      )}
      {item("New parameter…", bindToNew)}
      {range && !binding.values.every(isRange) && item("Random range", become({ random: range }))}
      {binding.values.some((value) => typeof value === "object") && item("Fixed value", become(fixed))}
    </>
  );
}

/** Binds a field to a parameter. Tab skips it in a number field, where the same can be typed. */
export function BindMenu(props: Props): ReactElement {
  const { label, range } = props;
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger
        className="bind"
        tabIndex={range ? -1 : 0}
        aria-label={`Bind ${label}`}
        title={range ? "Bind to a parameter, or make it random. Or type a name, or 10..50" : "Bind to a parameter"}
      >
        <Link2 size={12} />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          className="menu"
          align="end"
          collisionPadding={8}
          onCloseAutoFocus={(event) => event.preventDefault()}
        >
          <Items {...props} />
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
