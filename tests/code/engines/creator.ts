import { transformWithOxc } from "vite";

/** Creator can say only whether a node shows, which its ancestors decide too. Its siblings have no draw order. */
export const shownInCreator = (nodes) => (player, id) => {
  const isShown = (each) =>
    !each || (player.pose(each).visible && isShown(nodes.find((node) => node.id === each).parent));
  const {
    skewX: _x,
    skewY: _y,
    flipX: _flipX,
    flipY: _flipY,
    drawOrder: _order,
    flash: _flash,
    saturation: _saturation,
    ...pose
  } = player.pose(id);
  const isGone = (each) =>
    !!each && (player.pose(each).removed || isGone(nodes.find((node) => node.id === each).parent));
  return { ...pose, visible: isShown(id), removed: isGone(id) };
};

function build({ pose }, cc) {
  const node = new cc.Node();
  node.setPosition(pose.x, pose.y, 0);
  node.setScale(pose.scaleX, pose.scaleY, 1);
  node.angle = -pose.rotation;
  node.active = pose.visible;
  if (pose.opacity !== 255) node.addComponent(cc.UIOpacity).opacity = pose.opacity;
  Object.assign(node.addComponent(cc.Sprite), { color: new cc.Color(pose.r, pose.g, pose.b), spriteFrame: pose.frame });
  return node;
}

function poseOf(node, cc) {
  const { color, spriteFrame, enabled } = node.getComponent(cc.Sprite);
  const isActive = (each) => !each || (each.active && isActive(each.parent));
  return {
    x: node.position.x,
    y: node.position.y,
    rotation: -node.angle,
    scaleX: node.scale.x,
    scaleY: node.scale.y,
    opacity: node.getComponent(cc.UIOpacity)?.opacity ?? 255,
    r: color.r,
    g: color.g,
    b: color.b,
    frame: spriteFrame,
    visible: enabled && isActive(node),
    removed: false,
  };
}

/** What a case does on a module `cc`. `engine.tick` is a frame, and `engine.reset` stops every tween. */
export async function recordCreator({ code, names, nodes, ticks, dt }, cc, engine) {
  const { code: script } = await transformWithOxc(code, "written.ts");
  const body = script
    .replace(/^import (\{.*?\}) from "cc";/ms, "const $1 = cc;")
    .replace(/^export function/m, "return function");
  engine.reset();
  const made = new Map(nodes.map((each) => [each.id, { node: build(each, cc), numbers: {} }]));
  for (const { id, parent } of nodes) if (parent) made.get(parent).node.addChild(made.get(id).node);
  const idOf = (target) => nodes.find(({ id }) => made.get(id).node === target).id;
  const events = [];
  let tick = 0;
  const listeners = {
    onEvent: (event, target) => events.push({ event, target: idOf(target), tick }),
    onSound: () => events.push({ event: "sound", tick }),
    onTween: (property, target, value) => (made.get(idOf(target)).numbers[property] = value),
    frameNamed: (name) => name,
  };
  new Function("cc", body)(cc)(...names.map((name) => made.get(name)?.node ?? listeners[name]));
  const poses = ticks.map((due) => {
    while (tick < due) {
      tick++;
      engine.tick(dt);
    }
    const entries = [...made].map(([id, { node, numbers }]) => [
      id,
      node.isValid ? { ...poseOf(node, cc), ...numbers } : { removed: true },
    ]);
    return Object.fromEntries(entries);
  });
  return { poses, events, nodes: new Map([...made].map(([id, { node }]) => [id, node])) };
}
