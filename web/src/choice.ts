// A row of radio buttons, drawn as one control.

import { make } from "./dom";

export interface Option {
  value: string;
  content: (Node | string)[];
}

export class Choice {
  #values = "";

  constructor(
    private readonly row: HTMLElement,
    onChoose: (value: string) => void,
  ) {
    row.role = "radiogroup";
    row.addEventListener("change", ({ target }) => {
      if (target instanceof HTMLInputElement) onChoose(target.value);
    });
  }

  /** It is hidden with fewer than two options. Unchanged options keep their buttons and the focus. */
  show(options: Option[], chosen: string) {
    const values = options.map((option) => option.value).join();
    if (values !== this.#values) {
      this.#values = values;
      const hadFocus = this.row.contains(document.activeElement);
      const name = this.row.id;
      const buttons = options.map(({ value, content }) =>
        make("label", {}, make("input", { type: "radio", name, value }), ...content),
      );
      this.row.replaceChildren(...buttons);
      if (hadFocus) this.row.querySelector("input")?.focus({ preventScroll: true });
    }
    this.row.hidden = options.length < 2;
    for (const button of this.row.querySelectorAll("input")) {
      button.checked = button.value === chosen;
    }
  }
}

export function worded(values: string[], word: (value: string) => string): Option[] {
  return values.map((value) => ({ value, content: [word(value)] }));
}
