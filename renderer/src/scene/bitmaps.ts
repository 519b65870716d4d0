/** Of all pictures together. Frames may overlap on a sheet and have wide margins, so its size does not bound theirs. */
const MOST_PIXELS = 250e6;
/** Smaller ones come in thousands, and are not worth the bookkeeping. */
const LEAST_COUNTED = 128 * 128;

type Key = number | string;

interface Entry {
  /** Weak, so that a closed project's bitmaps go with it. */
  owner: WeakRef<Bitmaps>;
  key: Key;
  pixels: number;
}

/** The oldest first. */
const counted = new Set<Entry>();
let total = 0;

function uncount(entry: Entry | undefined): void {
  if (entry && counted.delete(entry)) total -= entry.pixels;
}

/** Bitmaps that can be made again. The oldest are let go when there are too many here, or too many pixels anywhere. */
export class Bitmaps {
  private readonly kept = new Map<Key, { bitmap: ImageBitmap; entry: Entry | undefined }>();

  constructor(private readonly most = Infinity) {}

  get(key: Key): ImageBitmap | undefined {
    return this.kept.get(key)?.bitmap;
  }

  keep(key: Key, bitmap: ImageBitmap): ImageBitmap {
    if (this.kept.size >= this.most) this.drop(this.kept.keys().next().value!);
    const pixels = bitmap.width * bitmap.height;
    const entry = pixels < LEAST_COUNTED ? undefined : { owner: new WeakRef(this), key, pixels };
    this.kept.set(key, { bitmap, entry });
    if (!entry) return bitmap;
    total += pixels;
    for (const old of counted) {
      if (total <= MOST_PIXELS) break;
      uncount(old);
      old.owner.deref()?.drop(old.key);
    }
    counted.add(entry);
    return bitmap;
  }

  private drop(key: Key): void {
    uncount(this.kept.get(key)?.entry);
    this.kept.delete(key);
  }
}
