/** One game's textures. Scenes share the texture of a canvas, and the last to let go of it frees it. */
export class Textures<Texture> {
  private readonly shared = new WeakMap<
    HTMLCanvasElement,
    { texture: Texture; users: WeakSet<object>; count: number }
  >();

  constructor(
    private readonly create: (canvas: HTMLCanvasElement, smooth: boolean) => Texture,
    private readonly destroy: (texture: Texture) => void,
  ) {}

  hold(canvas: HTMLCanvasElement, smooth: boolean, user: object): Texture {
    const entry = this.shared.get(canvas) ?? { texture: this.create(canvas, smooth), users: new WeakSet(), count: 0 };
    this.shared.set(canvas, entry);
    if (!entry.users.has(user)) entry.count++;
    entry.users.add(user);
    return entry.texture;
  }

  drop(canvas: HTMLCanvasElement, user: object): void {
    const entry = this.shared.get(canvas);
    if (!entry?.users.delete(user) || --entry.count) return;
    this.shared.delete(canvas);
    this.destroy(entry.texture);
  }
}
