// A control for each setting that applies: the common ones first, then the rest under headings.

import { find, make } from "../dom";
import type { Failure, Key, Kind, Offer, Picture, Settings } from "../protocol";
import { inToolbar } from "../stage/toolbar";
import type { Store } from "../state/store";
import { help, sentence } from "../words";
import { Control } from "./control";

export class Options {
  readonly #form = find("options", HTMLElement);
  readonly #controls = new Map<string, Control>();
  #kind: Kind | undefined;

  constructor(private readonly store: Store) {
    find("reset", HTMLButtonElement).onclick = () => store.reset();
  }

  show({ controls, settings }: Offer, picture: Picture | undefined) {
    if (this.#kind !== this.store.kind) this.#build(this.store.kind);
    const [background, , accent] = this.store.catalogue.swatches[controls.theme?.value ?? ""] ?? [];
    const palette: Partial<Settings> = settings.colors ? {} : { background, accent };
    for (const [name, control] of this.#controls) {
      const offered = controls[name];
      // The delay control covers the frame rate, so `fps` is shown only if a link has set it.
      const isNeedless = name === "fps" && !(name in settings);
      control.element.hidden = !offered || isNeedless;
      const inForce = offered?.value ?? picture?.decided[name] ?? palette[name] ?? null;
      control.show(settings[name], inForce, offered?.choices ?? []);
    }
    for (const group of this.#form.querySelectorAll("details")) {
      group.hidden = !group.querySelector(".setting:not([hidden])");
    }
  }

  /** Shows a failure beside the field at fault. Returns whether that field has the focus. */
  blame(failure: Failure | undefined): boolean {
    const words = failure ? sentence(failure.message, this.#kind) : "";
    const blamed = this.#controls.get(failure?.setting ?? "");
    for (const control of this.#controls.values()) control.blame(control === blamed ? words : "");
    const group = blamed?.element.closest("details");
    if (group) group.open = true;
    return !failure?.command && blamed?.element.contains(document.activeElement) === true;
  }

  #build(kind: Kind) {
    this.#kind = kind;
    this.#controls.clear();
    const isOpposite = ({ name }: Key) => kind.keys.some((key) => `no-${key.name}` === name);
    const keys = kind.keys.filter((key) => !inToolbar(kind, key.name) && !isOpposite(key));

    const common = keys.filter((key) => key.common);
    this.#form.replaceChildren(...common.map((key) => this.#add(key)));
    const rare = keys.filter((key) => !key.common);
    for (const [heading, group] of Map.groupBy(rare, (key) => key.heading ?? "What is shown")) {
      const controls = group.map((key) => this.#add(key));
      this.#form.append(make("details", {}, make("summary", {}, heading), ...controls));
    }
  }

  #add(key: Key): HTMLElement {
    const control = new Control({ ...key, help: help(key, this.#kind) }, this.store);
    this.#controls.set(key.name, control);
    return control.element;
  }
}
