import {
  AudioBufferSource,
  type AudioCodec,
  BufferTarget,
  getFirstEncodableAudioCodec,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  Quality,
  type VideoCodec,
  VideoSample,
  VideoSampleSource,
  WebMOutputFormat,
} from "mediabunny";
import workerUrl from "../../../node_modules/mediabunny/dist/bundles/mediabunny.worker.js?url";
import type { Film } from "./film";
import { checkSize, type Job } from "./job";
import type { Shot } from "./shot";

// Alpha is split off in a worker. By default that is made from a blob, which the page's policy forbids.
Reflect.set(globalThis, Symbol.for("mediabunny:workerUrl"), workerUrl);

/** Hard edges in motion smear at the rates that suit filmed video. */
const qualityFor = (width: number, height: number, frameRate: number): Quality =>
  new Quality({ bitrate: Math.round(Math.min(60e6, Math.max(1e6, 0.4 * width * height * frameRate))) });

/** Rejects if there is none. Other codecs fit in an MP4 too, but the places that ask for one do not play them. */
export async function videoCodecFor({ format, frameRate }: Shot, width: number, height: number): Promise<VideoCodec> {
  const codecs: VideoCodec[] = format === "mp4" ? ["avc"] : ["vp9", "vp8"];
  const quality = qualityFor(width, height, frameRate);
  const codec = await getFirstEncodableVideoCodec(codecs, { width, height, frameRate, quality });
  if (codec) return codec;
  const name = format === "mp4" ? "H.264" : "VP9 or VP8";
  throw new Error(`This browser cannot encode ${name} at ${width} × ${height}. Try another scale, or another format.`);
}

async function audioSourceFor(
  { format }: Shot,
  { numberOfChannels, sampleRate }: AudioBuffer,
): Promise<AudioBufferSource> {
  const codecs: AudioCodec[] = format === "mp4" ? ["aac", "opus"] : ["opus", "vorbis"];
  const codec = await getFirstEncodableAudioCodec(codecs, { numberOfChannels, sampleRate });
  if (!codec) throw new Error("This browser cannot encode sound. Turn Sound off.");
  return new AudioBufferSource({ codec, quality: new Quality("high") });
}

export async function videoOf(film: Film, soundtrack: AudioBuffer | undefined, job: Job): Promise<Uint8Array> {
  const { shot, width, height } = film;
  const { frameRate } = shot;
  const format = shot.format === "mp4" ? new Mp4OutputFormat({ fastStart: "in-memory" }) : new WebMOutputFormat();
  const output = new Output({ format, target: new BufferTarget() });
  let bytes = 0;
  const video = new VideoSampleSource({
    codec: await videoCodecFor(shot, width, height),
    quality: qualityFor(width, height, frameRate),
    alpha: shot.transparent ? "keep" : "discard",
    onEncodedPacket: ({ byteLength }) => (bytes += byteLength),
  });
  const audio = soundtrack && (await audioSourceFor(shot, soundtrack));
  output.addVideoTrack(video, { frameRate });
  if (audio) output.addAudioTrack(audio);
  try {
    await output.start();
    await audio?.add(soundtrack!);
    audio?.close();
    // From the pixels and not the canvas, whose colours are multiplied by alpha and would give dark edges.
    for await (const [{ data }, index] of film.frames(job)) {
      const timing = { timestamp: index / frameRate, duration: 1 / frameRate };
      const sample = new VideoSample(data, { format: "RGBA", codedWidth: width, codedHeight: height, ...timing });
      await video.add(sample).finally(() => sample.close());
      checkSize(bytes);
    }
    await output.finalize();
  } catch (error) {
    if (output.state === "started") await output.cancel();
    throw error;
  }
  return new Uint8Array(output.target.buffer!);
}
