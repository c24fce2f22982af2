// The toolbar beside the picture: its preset, whether it moves, and its unit of stepping.

import { Choice, worded } from "../choice";
import { find } from "../dom";
import type { Kind, Offer } from "../protocol";
import type { Store } from "../state/store";
import { label } from "../words";

const MOTIONS: Record<string, string> = { still: "Still", moving: "Step by step", live: "Live" };

/** Whether a setting is chosen here, and so needs no other control. */
export function inToolbar(kind: Kind, setting: string): boolean {
  return setting === "preset" || (setting === "waves" && kind.name === "animate");
}

export class Toolbar {
  readonly #place: Choice;
  readonly #motion: Choice;
  readonly #steps: Choice;

  constructor(private readonly store: Store) {
    const row = (id: string) => find(id, HTMLElement);
    this.#place = new Choice(row("place"), (preset) => store.choosePreset(preset || null));
    this.#steps = new Choice(row("steps"), (waves) => store.set("waves", waves || null));
    this.#motion = new Choice(row("motion"), (motion) => {
      const format = store.figure.formats.find((name) => store.kind.formats[name] === motion);
      if (format) store.chooseFormat(format);
    });
  }

  show({ formats, controls }: Offer) {
    const { kind, catalogue } = this.store;
    const preset = controls.preset?.value ?? "";
    // Only a cavern has a plain form with no preset, and not as a live figure.
    const mayBePlain = kind.name === "animate" && kind.formats[formats[0]] !== "live";
    const presets = mayBePlain ? [...catalogue.presets, ""] : catalogue.presets;
    this.#place.show(
      worded(presets, (name) => label(name || "plain")),
      preset,
    );

    const motions = kind.name === "animate" ? [] : formats.map((name) => kind.formats[name]);
    const offered = Object.keys(MOTIONS).filter((motion) => motions.some((one) => one === motion));
    this.#motion.show(
      worded(offered, (motion) => MOTIONS[motion] ?? ""),
      motions[0] ?? "",
    );

    const steps = inToolbar(kind, "waves") && controls.waves ? ["", "true"] : [];
    const word = (waves: string) => (waves ? "By wave" : "By generation");
    this.#steps.show(worded(steps, word), controls.waves?.value ?? "");
  }
}
