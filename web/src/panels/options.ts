// A control for each of the library's settings: the common ones first, and the rest by their headings.

import { find, make } from "../dom";
import type { Figure } from "../figure";
import type { Key } from "../protocol";
import { inToolbar } from "../stage/toolbar";
import type { State } from "../state";
import { type Control, control } from "./control";

export class Options {
  readonly #form = find("options", HTMLElement);
  readonly #controls = new Map<string, Control>();
  #figure: Figure | undefined;

  constructor(
    private readonly state: State,
    private readonly onChange: () => void,
  ) {
    find("reset", HTMLButtonElement).onclick = () => {
      state.figure.reset();
      state.font = null;
      onChange();
    };
  }

  show() {
    if (this.#figure !== this.state.figure) this.#build(this.state.figure);
    for (const { update } of this.#controls.values()) update();
  }

  /** Marks the setting that is at fault, if one is, and brings it out from under its heading. */
  blame(setting: string | null) {
    for (const [name, { field }] of this.#controls) field.ariaInvalid = String(name === setting);
    const group = this.#controls.get(setting ?? "")?.element.closest("details");
    if (group) group.open = true;
  }

  #build(figure: Figure) {
    this.#figure = figure;
    this.#controls.clear();
    const isOpposite = ({ name }: Key) => name.startsWith("no-") && figure.key(name.slice(3));
    const keys = figure.kind.keys.filter((key) => !inToolbar(figure, key.name) && !isOpposite(key));

    const common = keys.filter((key) => key.common);
    this.#form.replaceChildren(...common.map((key) => this.#add(key)));
    const rare = keys.filter((key) => !key.common);
    for (const [heading, group] of Map.groupBy(rare, (key) => key.heading ?? "What is shown")) {
      const controls = group.map((key) => this.#add(key));
      this.#form.append(make("details", {}, make("summary", {}, heading), ...controls));
    }
  }

  #add(key: Key): HTMLElement {
    const made = control(key, this.state, this.onChange);
    this.#controls.set(key.name, made);
    return made.element;
  }
}
