// A row of radio buttons, drawn as one control.

import { find, make } from "./dom";

export interface Option {
  value: string;
  content: (Node | string)[];
}

export class Choice {
  readonly #row: HTMLElement;
  #values = "";

  constructor(id: string, onChoose: (value: string) => void) {
    this.#row = find(id, HTMLElement);
    this.#row.addEventListener("change", ({ target }) => {
      if (target instanceof HTMLInputElement) onChoose(target.value);
    });
  }

  /** With no options it is hidden. The same options keep their buttons, and so the focus. */
  show(options: Option[], chosen: string) {
    const values = options.map((option) => option.value).join();
    if (values !== this.#values) {
      this.#values = values;
      const name = this.#row.id;
      const buttons = options.map(({ value, content }) =>
        make("label", {}, make("input", { type: "radio", name, value }), ...content),
      );
      this.#row.replaceChildren(...buttons);
    }
    this.#row.hidden = options.length === 0;
    for (const button of this.#row.querySelectorAll("input")) {
      button.checked = button.value === chosen;
    }
  }
}

/** Options from their labels, by value. */
export function worded(labels: Record<string, string>): Option[] {
  return Object.entries(labels).map(([value, words]) => ({ value, content: [words] }));
}
