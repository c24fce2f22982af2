// The details of a hotspot, beside it. Its button's label tells a screen reader the same.

import { find, make } from "../dom";

const GAP = 8;

export class Tooltip {
  readonly #box = find("tooltip", HTMLElement);
  #anchor: HTMLElement | undefined;

  constructor() {
    addEventListener("keydown", ({ key }) => key === "Escape" && this.hide());
  }

  isOn(anchor: HTMLElement): boolean {
    return this.#anchor === anchor;
  }

  show(anchor: HTMLElement, [heading = "", ...lines]: string[], hint?: string) {
    this.#anchor = anchor;
    const box = this.#box;
    box.replaceChildren(make("strong", {}, heading), ...lines.map((line) => make("div", {}, line)));
    if (hint) box.append(make("em", {}, hint));
    box.hidden = false;

    // Place it above and to the right, so that it hides neither the node's path nor its children.
    const spot = anchor.getBoundingClientRect();
    const rightmost = document.documentElement.clientWidth - box.offsetWidth - GAP;
    const above = spot.top - box.offsetHeight - GAP;
    box.style.left = `${scrollX + Math.min(spot.right + GAP, rightmost)}px`;
    box.style.top = `${scrollY + (above >= 0 ? above : spot.bottom + GAP)}px`;
  }

  hide() {
    this.#anchor = undefined;
    this.#box.hidden = true;
  }
}
