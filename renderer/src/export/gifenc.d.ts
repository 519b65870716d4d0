// The part of gifenc that is used here. It comes without types.
declare module "gifenc" {
  export type Colour = [red: number, green: number, blue: number];

  export function quantize(rgba: Uint8Array, mostColours: number, options?: { format: "rgb565" | "rgb444" }): Colour[];

  interface FrameOptions {
    /** The first frame's is the file's. */
    palette: Colour[] | undefined;
    /** In milliseconds, rounded to hundredths of a second. */
    delay: number;
    transparent: boolean;
    transparentIndex: number;
    /** 1 leaves the frame under the next, 2 clears it. */
    dispose: 1 | 2;
  }

  export function GIFEncoder(): {
    writeFrame(indexes: Uint8Array, width: number, height: number, options: FrameOptions): void;
    finish(): void;
    bytesView(): Uint8Array;
  };
}
