import { type Component, js, type Node } from "cc";

/** By name, for a class that an older release lacks or that the project's feature cropping may leave out. */
export const classNamed = <Kind extends Component>(name: string): (new () => Kind) | undefined =>
  js.getClassByName(name) as (new () => Kind) | undefined;

export function componentNamed<Kind extends Component>(node: Node, name: string): Kind | null {
  const kind = classNamed<Kind>(name);
  return kind ? node.getComponent(kind) : null;
}

export const ensured = <Kind extends Component>(node: Node, kind: new () => Kind): Kind =>
  node.getComponent(kind) ?? node.addComponent(kind);
