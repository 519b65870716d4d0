export const IMAGE_TYPES = ["image/png", "image/jpeg", "image/webp", "image/svg+xml"];

const MOST_BYTES = 20e6;
const MOST_PIXELS_ACROSS = 8192;

/** An image file as a `data:` URI, once it is known to decode. */
export async function readImage(file: File): Promise<string> {
  if (!IMAGE_TYPES.includes(file.type)) throw new Error("It is not a PNG, JPEG, WebP or SVG image.");
  if (file.size > MOST_BYTES) throw new Error(`It is past the limit of ${MOST_BYTES / 1e6} MB.`);
  const uri = await new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
  const image = Object.assign(new Image(), { src: uri });
  await image.decode().catch(() => Promise.reject(new Error("The image is damaged, or is not what its name says.")));
  if (Math.max(image.width, image.height) > MOST_PIXELS_ACROSS) {
    throw new Error(`It is ${image.width} × ${image.height}, past the limit of ${MOST_PIXELS_ACROSS} pixels across.`);
  }
  return uri;
}
