// Compares two pictures with Chromium's own decoders.

import type { Page } from "@playwright/test";

export interface Difference {
  /** The size and delay of each frame of the two pictures. */
  frames: string[][];
  /** The most pixels that differ in any frame. */
  pixels: number;
}

export function difference(page: Page, name: string, files: Buffer[]): Promise<Difference> {
  const type = `image/${name.slice(name.lastIndexOf(".") + 1).replace("apng", "png")}`;
  return page.evaluate(compare, { type, files: files.map((file) => file.toString("base64")) });
}

/** Runs in the page. */
async function compare({ type, files }: { type: string; files: string[] }): Promise<Difference> {
  async function* decode(base64 = "") {
    const data = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
    const decoder = new ImageDecoder({ data, type, preferAnimation: true });
    await decoder.tracks.ready;
    await decoder.completed;
    const count = decoder.tracks.selectedTrack?.frameCount ?? 0;
    for (let frameIndex = 0; frameIndex < count; frameIndex++) {
      const { image } = await decoder.decode({ frameIndex });
      const pixels = new Uint32Array(image.allocationSize() / 4);
      await image.copyTo(pixels);
      yield { shape: `${image.codedWidth}x${image.codedHeight} ${image.duration}`, pixels };
      image.close();
    }
  }

  const [first, second] = [decode(files[0]), decode(files[1])];
  const [firstShapes, secondShapes]: [string[], string[]] = [[], []];
  let most = 0;
  for (;;) {
    const [{ value: a }, { value: b }] = [await first.next(), await second.next()];
    if (a) firstShapes.push(a.shape);
    if (b) secondShapes.push(b.shape);
    if (!a || !b) return { frames: [firstShapes, secondShapes], pixels: most };
    let differing = 0;
    for (let at = 0; at < a.pixels.length; at++) {
      if (a.pixels[at] !== b.pixels[at]) differing += 1;
    }
    most = Math.max(most, differing);
  }
}
