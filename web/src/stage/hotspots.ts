// Clear buttons over the parts of a picture that can be pointed at. The arrow keys move among them.

import { find, make } from "../dom";
import type { Hotspot, Picture } from "../protocol";
import { Tooltip } from "./tooltip";

const DIRECTIONS: Record<string, { x: number; y: number }> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

export interface Behaviour {
  /** What the buttons are, for a screen reader. */
  name: string;
  /** Whether pointing at one shows its details. A first tap then does only that. */
  explains: boolean;
  choose(spot: Hotspot, withShift: boolean): void;
}

export class Hotspots {
  readonly #layer = find("hotspots", HTMLElement);
  readonly #tooltip = new Tooltip();
  #buttons = new Map<Hotspot, HTMLButtonElement>();
  /** The name of the one that the Tab key reaches. */
  #current = "";

  show(picture: Picture, behaviour: Behaviour | undefined) {
    const hadFocus = this.#layer.contains(document.activeElement);
    this.#buttons = new Map();
    if (behaviour) {
      for (const spot of picture.hotspots) {
        this.#buttons.set(spot, this.#button(spot, picture, behaviour));
      }
    }
    this.#layer.ariaLabel = behaviour?.name ?? null;
    this.#layer.className = behaviour?.explains ? "nodes" : "cells";
    this.#layer.replaceChildren(...this.#buttons.values());
    this.#layer.hidden = this.#buttons.size === 0;

    const current = picture.hotspots.find((spot) => spot.name === this.#current);
    const button = (current && this.#buttons.get(current)) ?? this.#buttons.values().next().value;
    if (button) button.tabIndex = 0;
    if (hadFocus) button?.focus({ preventScroll: true });
    this.#tooltip.hide();
  }

  #button(spot: Hotspot, { width, height }: Picture, behaviour: Behaviour): HTMLButtonElement {
    const ariaLabel = spot.details.join(". ");
    const button = make("button", { type: "button", tabIndex: -1, ariaLabel });
    button.style.left = `${(100 * spot.x) / width}%`;
    button.style.top = `${(100 * spot.y) / height}%`;
    button.style.width = `${(100 * spot.width) / width}%`;
    button.style.height = `${(100 * spot.height) / height}%`;

    const explain = (hint?: string) => {
      if (behaviour.explains) this.#tooltip.show(button, spot.details, hint);
    };
    let isFirstTap = false;
    button.onpointerdown = ({ pointerType }) => {
      isFirstTap = behaviour.explains && pointerType === "touch" && !this.#tooltip.isOn(button);
    };
    button.onclick = ({ shiftKey }) => {
      if (isFirstTap) explain("Tap it again to zoom in.");
      else behaviour.choose(spot, shiftKey);
      isFirstTap = false;
    };
    button.onpointerenter = ({ pointerType }) => pointerType !== "touch" && explain();
    button.onpointerleave = ({ pointerType }) => pointerType !== "touch" && this.#tooltip.hide();
    button.onfocus = () => {
      for (const other of this.#buttons.values()) other.tabIndex = other === button ? 0 : -1;
      this.#current = spot.name;
      explain();
    };
    button.onblur = () => this.#tooltip.hide();
    button.onkeydown = (event) => {
      const direction = DIRECTIONS[event.key];
      if (!direction) return;
      event.preventDefault();
      this.#nearest(spot, direction)?.focus();
    };
    return button;
  }

  /** The nearest button in a direction. Left and right keep to a row, and up and down to the next. */
  #nearest(from: Hotspot, direction: { x: number; y: number }): HTMLButtonElement | undefined {
    const sideWeight = direction.x === 0 ? 0.1 : 20;
    let best: { button: HTMLButtonElement; cost: number } | undefined;
    for (const [spot, button] of this.#buttons) {
      const dx = spot.x + spot.width / 2 - (from.x + from.width / 2);
      const dy = spot.y + spot.height / 2 - (from.y + from.height / 2);
      const ahead = dx * direction.x + dy * direction.y;
      const cost = ahead + sideWeight * Math.abs(dx * direction.y + dy * direction.x);
      if (ahead > 1 && (!best || cost < best.cost)) best = { button, cost };
    }
    return best?.button;
  }
}
