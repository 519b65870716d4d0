import { decodeDataUri } from "./data-uri";

/** Decoded, an MP3 or an OGG takes about twenty times its size. */
const MOST_PACKED_BYTES = 10e6;
const SAMPLE_RATE = 48_000;

/** Decodes a `data:` URI. This needs no audio device, and no click before it. */
export async function loadSound(uri: string): Promise<AudioBuffer> {
  try {
    const bytes = decodeDataUri(uri);
    if (bytes.length > MOST_PACKED_BYTES && String.fromCharCode(...bytes.subarray(0, 4)) !== "RIFF")
      throw new RangeError(`it is past the limit of ${MOST_PACKED_BYTES / 1e6} MB for an MP3 or an OGG`);
    return await new OfflineAudioContext(1, 1, SAMPLE_RATE).decodeAudioData(bytes.buffer);
  } catch (error) {
    throw error instanceof RangeError ? error : new Error("it is damaged, or is not a WAV, OGG or MP3 sound");
  }
}
