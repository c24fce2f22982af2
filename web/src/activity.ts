// Shows that work is going on, how far it has come, and a button that cancels it.

import { find, make } from "./dom";

/** Work that ends sooner is never shown. */
const QUIET_MS = 300;

export class Activity {
  readonly #box: HTMLElement;
  readonly #bar = make("progress");
  #timer = 0;

  constructor(id: string, doing: string, onCancel: () => void) {
    const cancel = make("button", { type: "button" }, "Cancel");
    cancel.onclick = () => {
      this.end();
      onCancel();
    };
    this.#bar.ariaLabel = doing;
    this.#box = find(id, HTMLElement);
    this.#box.append(make("span", {}, `${doing}…`), this.#bar, cancel);
  }

  begin() {
    clearTimeout(this.#timer);
    this.#bar.removeAttribute("value");
    this.#timer = setTimeout(() => {
      this.#box.hidden = false;
    }, QUIET_MS);
  }

  readonly advance = (fraction: number) => {
    this.#bar.value = fraction;
  };

  end() {
    clearTimeout(this.#timer);
    this.#box.hidden = true;
  }
}
