/** Decoded, an MP3 or an OGG takes about twenty times its size. */
const MOST_PACKED_BYTES = 10e6;
const SAMPLE_RATE = 48_000;

/** Decodes a `data:` URI. This needs no audio device, and no click before it. */
export async function loadSound(uri: string): Promise<AudioBuffer> {
  try {
    // The content security policy allows no fetch, not even of a data: URI.
    const text = atob(uri.slice(uri.indexOf(",") + 1));
    if (text.length > MOST_PACKED_BYTES && !text.startsWith("RIFF"))
      throw new RangeError(`it is past the limit of ${MOST_PACKED_BYTES / 1e6} MB for an MP3 or an OGG`);
    const bytes = new Uint8Array(text.length);
    for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
    return await new OfflineAudioContext(1, 1, SAMPLE_RATE).decodeAudioData(bytes.buffer);
  } catch (error) {
    throw error instanceof RangeError ? error : new Error("it is damaged, or is not a WAV, OGG or MP3 sound");
  }
}
