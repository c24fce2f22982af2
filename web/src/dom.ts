// Finds and makes elements. Text only ever enters the page as text nodes and properties.

import type { Frame } from "./protocol";

/** The element of index.html with this id. */
export function find<T extends HTMLElement>(id: string, type: new () => T): T {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return element;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function paint(canvas: HTMLCanvasElement, { width, height, bytes }: Frame) {
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
  canvas.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(bytes), width), 0, 0);
}

/** Hands a file to the browser's downloads. */
export function save(file: Blob, name: string) {
  const href = URL.createObjectURL(file);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A screen reader reads a live region each time it is set, so this sets only words that differ. */
export function say(element: HTMLElement, words: string) {
  if (element.textContent !== words) element.textContent = words;
}
