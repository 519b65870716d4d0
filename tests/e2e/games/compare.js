const SQUARE = 8;

function pixelsOf(image) {
  const context = new OffscreenCanvas(image.width, image.height).getContext("2d", { willReadFrequently: true });
  context.drawImage(image, 0, 0);
  return context.getImageData(0, 0, image.width, image.height).data;
}

/**
 * How far a canvas is from a picture, in levels of 255: `mean` over all pixels and channels, and `worst` between the
 * average colours of any 8 × 8 square. Averaging forgives another way of smoothing an edge, but not a moved one.
 */
export async function compare(canvas, uri) {
  const { width, height } = canvas;
  const actual = pixelsOf(canvas);
  const wanted = pixelsOf(await createImageBitmap(await (await fetch(uri)).blob()));
  const across = Math.ceil(width / SQUARE);
  const sums = new Int32Array(across * Math.ceil(height / SQUARE) * 3);
  let total = 0;
  for (let y = 0, at = 0; y < height; y++)
    for (let x = 0; x < width; x++, at += 4)
      for (let channel = 0; channel < 3; channel++) {
        const difference = actual[at + channel] - wanted[at + channel];
        sums[(Math.floor(y / SQUARE) * across + Math.floor(x / SQUARE)) * 3 + channel] += difference;
        total += Math.abs(difference);
      }
  const index = sums.reduce((best, sum, each) => (Math.abs(sum) > Math.abs(sums[best]) ? each : best), 0);
  const square = Math.floor(index / 3);
  return {
    mean: total / (width * height * 3),
    worst: Math.abs(sums[index]) / SQUARE ** 2,
    at: [(square % across) * SQUARE, Math.floor(square / across) * SQUARE],
  };
}
