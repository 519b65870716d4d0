// Decodes what the editor exported, with the browser's own decoders, in a page that has no content policy.
import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { unzipSync } from "fflate";
import { ALL_FORMATS, BufferSource, EncodedPacketSink, Input } from "mediabunny";

/** Presses a dialog's Export, and gives what is downloaded: bytes, or for a zip its files by name. */
export async function exportFromDialog(page) {
  const downloading = page.waitForEvent("download");
  await page.getByRole("dialog").getByRole("button", { name: "Export" }).click();
  const download = await downloading;
  const bytes = await readFile(await download.path());
  await expect(page.getByRole("dialog")).toBeHidden();
  return download.suggestedFilename().endsWith(".zip") ? unzipSync(bytes) : bytes;
}

export const textOf = (bytes) => new TextDecoder().decode(bytes);

const withPixelAt = ({ pixels, ...frame }) => {
  const bytes = Buffer.from(pixels, "base64");
  return { ...frame, bytes, at: (x, y) => [...bytes.subarray(4 * (y * frame.width + x)).subarray(0, 4)] };
};

export async function newDecoder(editorPage) {
  const page = await editorPage.context().newPage();
  await page.route("**/decoder", (route) =>
    route.fulfill({ contentType: "text/html", body: "<title>decoder</title>" }),
  );
  await page.goto(new URL("decoder", editorPage.url()).href);
  await page.evaluate(() => {
    window.bytesOf = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    window.read = (source, width, height) => {
      const context = new OffscreenCanvas(width, height).getContext("2d");
      context.drawImage(source, 0, 0);
      const letters = Array.from(context.getImageData(0, 0, width, height).data, (byte) => String.fromCharCode(byte));
      return { width, height, pixels: btoa(letters.join("")) };
    };
  });
  await editorPage.bringToFront();
  /** A page behind another draws once a second, and loads no video. */
  async function inFront(work, input) {
    await page.bringToFront();
    return page.evaluate(work, input).finally(() => editorPage.bringToFront());
  }
  const base64 = (bytes) => Buffer.from(bytes).toString("base64");
  return {
    /** Every frame of a GIF or a PNG, with its delay in milliseconds. */
    async images(bytes, type = "image/png") {
      const frames = await page.evaluate(
        async ([data, type]) => {
          const decoder = new ImageDecoder({ data: bytesOf(data), type });
          await Promise.all([decoder.tracks.ready, decoder.completed]);
          const frames = [];
          for (let frameIndex = 0; frameIndex < decoder.tracks.selectedTrack.frameCount; frameIndex++) {
            const { image } = await decoder.decode({ frameIndex });
            frames.push({ ...read(image, image.displayWidth, image.displayHeight), delay: image.duration / 1000 });
            image.close();
          }
          return frames;
        },
        [base64(bytes), type],
      );
      return frames.map(withPixelAt);
    },

    /** What a video element shows at a time. */
    async still(bytes, time) {
      const frame = await inFront(
        async ([data, time]) => {
          const video = document.createElement("video");
          video.src = URL.createObjectURL(new Blob([bytesOf(data)]));
          await new Promise((loaded, failed) => Object.assign(video, { onloadeddata: loaded, onerror: failed }));
          await new Promise((onseeked) => Object.assign(video, { onseeked, currentTime: time }));
          return read(video, video.videoWidth, video.videoHeight);
        },
        [base64(bytes), time],
      );
      return withPixelAt(frame);
    },

    /** When a video's sound is first and last loud, in seconds, and how loud it is between. */
    sound: (bytes) =>
      page.evaluate(async (data) => {
        const sound = await new OfflineAudioContext(1, 1, 48_000).decodeAudioData(bytesOf(data).buffer);
        const samples = sound.getChannelData(0);
        const isLoud = (sample) => Math.abs(sample) > 0.1;
        const [first, last] = [samples.findIndex(isLoud), samples.findLastIndex(isLoud)];
        const power = samples.subarray(first, last).reduce((sum, sample) => sum + sample ** 2, 0) / (last - first);
        return { from: first / 48_000, to: last / 48_000, level: Math.sqrt(2 * power) };
      }, base64(bytes)),
  };
}

/** A video's codec, and the time of each of its frames. */
export async function videoTrackOf(bytes) {
  const track = await new Input({ source: new BufferSource(bytes), formats: ALL_FORMATS }).getPrimaryVideoTrack();
  const times = [];
  for await (const { timestamp } of new EncodedPacketSink(track).packets()) times.push(timestamp);
  return { codec: await track.getCodec(), times: times.sort((a, b) => a - b) };
}

/** A WAV file of a tone at full level. */
export function tone(seconds) {
  const samples = Int16Array.from({ length: seconds * 8000 }, (_, i) => 32_000 * Math.sin((i * Math.PI) / 8));
  const words = (...values) => Buffer.from(new Uint32Array(values).buffer);
  return Buffer.concat([
    ...[Buffer.from("RIFF"), words(36 + samples.byteLength), Buffer.from("WAVEfmt ")],
    ...[words(16, 0x10001, 8000, 16_000, 0x100002), Buffer.from("data"), words(samples.byteLength)],
    Buffer.from(samples.buffer),
  ]);
}
