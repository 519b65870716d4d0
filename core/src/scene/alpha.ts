/**
 * An image's pixels as its file has them. A 2D canvas multiplies them by their alpha and rounds, which loses the colour
 * of a faint glow that was multiplied once already. Undefined without WebGL, or if the image is too large for it.
 */
function exactPixels(image: HTMLImageElement): ImageData | undefined {
  const gl = document.createElement("canvas").getContext("webgl");
  if (!gl) return undefined;
  const pixels = new ImageData(image.width, image.height);
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  gl.readPixels(0, 0, image.width, image.height, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(pixels.data.buffer));
  const hasFailed = gl.getError();
  // A page has only a few contexts, and the oldest, which is the game's, is ended to make room.
  gl.getExtension("WEBGL_lose_context")?.loseContext();
  return hasFailed ? undefined : pixels;
}

const made = new WeakMap<HTMLImageElement, HTMLCanvasElement>();

/** A premultiplied image with its colours divided by their alpha again, as a browser expects them. */
export function withStraightAlpha(image: HTMLImageElement): HTMLCanvasElement {
  if (made.has(image)) return made.get(image)!;
  const { width, height } = image;
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d")!;
  context.drawImage(image, 0, 0);
  const pixels = exactPixels(image) ?? context.getImageData(0, 0, width, height);
  const { data } = pixels;
  for (let at = 0; at < data.length; at += 4) {
    const alpha = data[at + 3]!;
    if (alpha % 255) for (let channel = at; channel < at + 3; channel++) data[channel] = (data[channel]! * 255) / alpha;
  }
  context.putImageData(pixels, 0, 0);
  made.set(image, canvas);
  return canvas;
}
