// Transparent buttons over the parts of a picture that can be pointed at. The arrow keys move among them.
//
// A redraw reuses the existing buttons, so that a click still works if a redraw happens during it.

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
  hint: string;
  /** Whether pointing at one shows its details. If so, the first tap shows them and does not click. */
  explains: boolean;
  choose?(spot: Hotspot, withShift: boolean): void;
}

export class Hotspots {
  readonly #layer = find("hotspots", HTMLElement);
  readonly #sheet = find("sheet", HTMLElement);
  readonly #tooltip = new Tooltip();
  readonly #buttons: HTMLButtonElement[] = [];
  readonly #spots = new Map<HTMLButtonElement, Hotspot>();
  #picture: Picture | undefined;
  #behaviour: Behaviour | undefined;
  #frame = 0;
  /** The cell that was just chosen, and how far down the page it was. */
  #chosen: { button: HTMLButtonElement; top: number } | undefined;

  show(picture: Picture | undefined, behaviour: Behaviour) {
    if (picture === this.#picture) return;
    this.#picture = picture;
    this.#behaviour = behaviour;
    const spots = picture?.hotspots ?? [];
    const focused = this.#spots.get(document.activeElement as HTMLButtonElement);

    for (const button of this.#buttons.splice(spots.length)) button.remove();
    this.#spots.clear();
    for (const [index, spot] of spots.entries()) {
      const button = this.#buttons[index] ?? this.#add();
      this.#spots.set(button, spot);
      button.ariaLabel = spot.details.join(". ");
      button.tabIndex = index === 0 ? 0 : -1;
      if (picture) place(button, spot, picture);
    }
    this.#layer.ariaLabel = behaviour.name;
    this.#layer.className = behaviour.explains ? (behaviour.choose ? "nodes" : "parts") : "cells";
    this.#layer.hidden = spots.length === 0;
    this.showFrame(this.#frame);
    this.#keepChosenInPlace();

    const same = spots.findIndex((spot) => spot.name === focused?.name);
    if (focused) this.#buttons[Math.max(same, 0)]?.focus({ preventScroll: true });
    this.#tooltip.hide();
  }

  /** Only what a moving picture has drawn so far can be pointed at. */
  showFrame(index: number) {
    this.#frame = index;
    for (const [button, spot] of this.#spots) button.hidden = spot.firstFrame > index;
  }

  /** An edit can make the heading taller. This shifts the picture so that the cell does not move. */
  #keepChosenInPlace() {
    this.#sheet.style.translate = "";
    if (this.#chosen?.button.isConnected && !this.#behaviour?.explains) {
      this.#sheet.style.translate = `0 ${this.#chosen.top - topInPage(this.#chosen.button)}px`;
    }
    this.#chosen = undefined;
  }

  #add(): HTMLButtonElement {
    const button = make("button");
    const explain = (hint?: string) => {
      const spot = this.#spots.get(button);
      if (spot && this.#behaviour?.explains) this.#tooltip.show(button, spot.details, hint);
    };
    let isFirstTap = false;
    button.onpointerdown = ({ pointerType }) => {
      const explains = this.#behaviour?.explains === true;
      isFirstTap = explains && pointerType === "touch" && !this.#tooltip.isOn(button);
    };
    button.onclick = ({ shiftKey }) => {
      const spot = this.#spots.get(button);
      const choose = this.#behaviour?.choose;
      if (!this.#behaviour?.explains) this.#chosen = { button, top: topInPage(button) };
      if (isFirstTap) explain(choose && "Tap it again to zoom in.");
      else if (spot) choose?.(spot, shiftKey);
      isFirstTap = false;
    };
    button.onpointerenter = ({ pointerType }) => pointerType !== "touch" && explain();
    button.onpointerleave = ({ pointerType }) => pointerType !== "touch" && this.#tooltip.hide();
    button.onfocus = () => {
      for (const other of this.#buttons) other.tabIndex = other === button ? 0 : -1;
      explain();
    };
    button.onblur = () => this.#tooltip.hide();
    button.onkeydown = (event) => {
      const direction = DIRECTIONS[event.key];
      const spot = this.#spots.get(button);
      if (!direction || !spot || event.altKey || event.metaKey) return;
      event.preventDefault();
      this.#nearest(spot, direction)?.focus();
    };
    this.#buttons.push(button);
    this.#layer.append(button);
    return button;
  }

  /** The nearest button in a direction. Left and right keep to a row, and up and down to the next. */
  #nearest(from: Hotspot, direction: { x: number; y: number }): HTMLButtonElement | undefined {
    const sideWeight = direction.x === 0 ? 0.1 : 20;
    let best: { button: HTMLButtonElement; cost: number } | undefined;
    for (const [button, spot] of this.#spots) {
      const dx = spot.x + spot.width / 2 - (from.x + from.width / 2);
      const dy = spot.y + spot.height / 2 - (from.y + from.height / 2);
      const ahead = dx * direction.x + dy * direction.y;
      const cost = ahead + sideWeight * Math.abs(dx * direction.y + dy * direction.x);
      if (ahead > 1 && !button.hidden && (!best || cost < best.cost)) best = { button, cost };
    }
    return best?.button;
  }
}

function topInPage(element: HTMLElement): number {
  return element.getBoundingClientRect().top + scrollY;
}

function place({ style }: HTMLElement, spot: Hotspot, { width, height }: Picture) {
  style.left = `${(100 * spot.x) / width}%`;
  style.top = `${(100 * spot.y) / height}%`;
  style.width = `${(100 * spot.width) / width}%`;
  style.height = `${(100 * spot.height) / height}%`;
}
