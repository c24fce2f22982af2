// What the tests of live figures share: making one, putting it in a page, and reading it.

import { readFileSync } from "node:fs";
import { expect, type Locator, type Page } from "@playwright/test";
import { example, scratch, shell } from "./support";

/** The file that a command writes. It can read the examples as `cavern.txt` and `program.txt`. */
export function figure(command: string): string {
  for (const name of ["cavern.txt", "program.txt"]) scratch(name, example(name));
  shell(`octoviz ${command} figure.html`);
  return readFileSync(scratch("figure.html"), "ascii");
}

/** Shows some HTML as the body of a page, and waits for each figure's player to start. */
export async function host(page: Page, body: string) {
  await page.setContent(`<!doctype html><html lang="en"><title>A post</title><body>${body}`);
  await started(page);
}

export async function started(page: Page) {
  await expect(page.locator("figure:not([data-started])")).toHaveCount(0);
}

/** Calls `read` on the visible SVG at each step, from the first, and gives that with the step's label. */
export async function everyStep<T>(figure: Locator, read: (svg: SVGSVGElement) => T) {
  const steps = await figure.evaluate((figure, source) => {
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

/** Runs in the page. Each text that is not hidden, with the point that it is set at. */
export function shownTexts(svg: SVGSVGElement) {
  const texts = svg.querySelectorAll("text[x]:not([display=none] *), tspan");
  return [...texts].map((text) => ({
    words: text.textContent,
    x: Number(text.getAttribute("x")),
    y: Number(text.getAttribute("y")),
  }));
}

/** The centre of a part of the screen. */
export async function centre(part: Locator) {
  await part.scrollIntoViewIfNeeded();
  const box = await part.boundingBox();
  if (!box) throw new Error("it is not shown");
  return { x: box.x + box.width / 2, y: box.y + box.height / 2, box };
}
