// Decodes a picture with Chromium's own decoders.

import type { Page } from "@playwright/test";

const TYPES: Record<string, string> = { apng: "png" };

/** The size, delay and a hash of the pixels of each frame. An SVG is its text. */
export async function decode(page: Page, name: string, file: Buffer): Promise<string[]> {
  const extension = name.slice(name.lastIndexOf(".") + 1);
  if (extension === "svg") return [file.toString()];
  const picture = {
    base64: file.toString("base64"),
    type: `image/${TYPES[extension] ?? extension}`,
  };

  return page.evaluate(async ({ base64, type }) => {
    const data = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
    const decoder = new ImageDecoder({ data, type, preferAnimation: true });
    await decoder.tracks.ready;
    await decoder.completed;
    const frames = [];
    const count = decoder.tracks.selectedTrack?.frameCount ?? 0;
    for (let frameIndex = 0; frameIndex < count; frameIndex++) {
      const { image } = await decoder.decode({ frameIndex });
      const pixels = new Uint8Array(image.allocationSize());
      await image.copyTo(pixels);
      const hash = new Uint32Array(await crypto.subtle.digest("SHA-1", pixels)).join("-");
      frames.push(`${image.codedWidth}x${image.codedHeight} ${image.duration} ${hash}`);
      image.close();
    }
    decoder.close();
    return frames;
  }, picture);
}
