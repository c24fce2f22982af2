// What the tests of live figures share: making one, putting it in a page, and reading it.

import { readFileSync } from "node:fs";
import { expect, type Locator, type Page } from "@playwright/test";
import { example, scratch, shell } from "./support";

/** The file that a command writes. It can read `cavern.txt`, `small.txt` and the other examples. */
export function figure(command: string): string {
  for (const name of ["cavern", "restless", "small", "program"]) {
    scratch(`${name}.txt`, example(`${name}.txt`));
  }
  shell(`octoviz ${command} figure.html`);
  return readFileSync(scratch("figure.html"), "ascii");
}

/** A page with a column of 720 pixels. */
export const post = (body: string, css = "") =>
  `<!doctype html><html lang="en"><title>A post</title><meta name="viewport" content="width=device-width">
   <style>${css}</style><body style="margin:0">
   <main style="display:block;max-width:720px;margin:auto">${body}</main>`;

/** Shows some HTML in a post, and waits for each figure's player to start. */
export async function host(page: Page, body: string, css = "") {
  await page.setContent(post(body, css));
  await started(page);
}

/** Answers a request for `name` with some HTML. */
export async function serve(page: Page, name: string, body: string, headers = {}) {
  await page.route(`**/${name}`, (route) =>
    route.fulfill({ body, contentType: "text/html", headers }),
  );
}

export async function started(page: Page) {
  await expect(page.locator("[data-started]")).toHaveCount(await page.locator(".octoviz").count());
}

/** Waits until the page has laid itself out, and has told its observers. */
export const settled = (page: Page) =>
  page.evaluate(
    "new Promise(requestAnimationFrame).then(() => new Promise(requestAnimationFrame))",
  );

/** Calls `read` on the visible SVG at each step, from the first, and gives that with the step's label. */
export async function everyStep<T>(figure: Locator, read: (svg: SVGSVGElement) => T) {
  const steps = await figure.locator("[data-started]").evaluate((figure, source) => {
    const read = new Function(`return ${source}`)();
    const slider = figure.querySelector<HTMLInputElement>("[type=range]");
    const svg = [...figure.querySelectorAll("svg")].find((svg) => svg.checkVisibility());
    if (!slider) throw new Error("the figure has no slider");
    return Array.from({ length: Number(slider.max) + 1 }, (_, step) => {
      slider.value = `${step}`;
      slider.dispatchEvent(new Event("input"));
      return { label: figure.querySelector(".ov-label")?.textContent ?? "", shown: read(svg) };
    });
  }, read.toString());
  return steps as { label: string; shown: T }[];
}

/** Runs in the page. Each text that is not hidden, with its position. */
export function shownTexts(svg: SVGSVGElement) {
  const texts = svg.querySelectorAll("text[x]:not([display=none] *), tspan");
  return [...texts].map((text) => ({
    words: text.textContent,
    x: Number(text.getAttribute("x")),
    y: Number(text.getAttribute("y")),
  }));
}

/** Runs in the page. The red, green and blue of each paint in a drawing, as the browser resolves it. */
export function paints(svg: SVGSVGElement) {
  const probe = svg.appendChild(document.createElementNS(svg.namespaceURI, "g")) as SVGElement;
  const context = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("there is no canvas");
  const known = new Map<string, number[]>();
  const shapes = [...svg.querySelectorAll("text, path")];
  const colours = shapes.map((shape) => {
    const { fill, stroke } = getComputedStyle(shape);
    const paint = stroke === "none" ? fill : stroke;
    if (!known.has(paint)) {
      probe.style.color = paint;
      context.clearRect(0, 0, 1, 1);
      context.fillStyle = getComputedStyle(probe).color;
      context.fillRect(0, 0, 1, 1);
      known.set(paint, [...context.getImageData(0, 0, 1, 1).data.slice(0, 3)]);
    }
    return known.get(paint) ?? [];
  });
  probe.remove();
  return colours;
}

export type Box = { x: number; y: number; width: number; height: number };

export async function boxOf(part: Locator): Promise<Box> {
  const box = await part.boundingBox();
  if (!box) throw new Error("it is not shown");
  return box;
}

/** Scrolls to a part of the page, and gives its centre in the window. */
export async function centre(part: Locator) {
  await part.scrollIntoViewIfNeeded();
  const box = await boxOf(part);
  return { x: box.x + box.width / 2, y: box.y + box.height / 2, box };
}

/** The red, green and blue of each pixel that the window shows in a box. */
export async function pixelsIn(page: Page, clip: Box): Promise<number[][]> {
  const png = [...(await page.screenshot({ clip }))];
  const bytes = await page.evaluate(async (png) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(png)]));
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context?.drawImage(image, 0, 0);
    return [...(context?.getImageData(0, 0, image.width, image.height).data ?? [])];
  }, png);
  return Array.from({ length: bytes.length / 4 }, (_, at) => bytes.slice(4 * at, 4 * at + 3));
}

/** WCAG's contrast ratio between the lightest and the darkest pixel of a text. */
export async function contrastOf(page: Page, text: Locator) {
  const linear = (byte = 0) => (byte > 10 ? ((byte / 255 + 0.055) / 1.055) ** 2.4 : byte / 3295);
  const { box } = await centre(text);
  const levels = (await pixelsIn(page, box)).map(
    ([r, g, b]) => 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b) + 0.05,
  );
  return Math.max(...levels) / Math.min(...levels);
}

/** The largest difference between two colours in any channel. */
export const distance = (one: number[] = [], other: number[] = []) =>
  Math.max(...one.map((channel, at) => Math.abs(channel - (other[at] ?? Number.NaN))));
