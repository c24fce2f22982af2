// The choices above the picture: where it is to be shown, whether it moves, and by what steps.

import { Choice, worded } from "../choice";
import { label } from "../dom";
import type { Figure } from "../figure";
import type { State } from "../state";

/** Each preset by the place that it is for. */
const PLACES: Record<string, string> = { blog: "Column", "": "Plain" };

/** Whether a setting is chosen here, and so needs no other control. */
export function inToolbar(figure: Figure, setting: string): boolean {
  return setting === "preset" || (setting === "waves" && figure.alwaysMoves);
}

export class Toolbar {
  readonly #place: Choice;
  readonly #motion: Choice;
  readonly #steps: Choice;

  constructor(
    private readonly state: State,
    onChange: () => void,
  ) {
    const choice = (id: string, apply: (figure: Figure, value: string) => void) =>
      new Choice(id, (value) => {
        apply(state.figure, value);
        onChange();
      });
    this.#place = choice("place", (figure, preset) => figure.choosePreset(preset));
    this.#motion = choice("motion", (figure, moves) => figure.chooseMotion(moves === "true"));
    this.#steps = choice("steps", (figure, waves) => figure.set("waves", waves));
  }

  show() {
    const { figure } = this.state;
    const preset = figure.key("preset");
    const presets = [...(preset?.choices ?? []), ...(preset?.default ? [] : [""])];
    const places = presets.map((value) => ({ value, content: [PLACES[value] ?? label(value)] }));
    this.#place.show(places, figure.value("preset"));

    const mayMove = !figure.alwaysMoves && figure.kind.formats.some((format) => format.moves);
    const motions = worded({ false: "Still", true: "Step by step" });
    this.#motion.show(mayMove ? motions : [], String(figure.format.moves));

    const steps = worded({ "": "By generation", true: "By wave" });
    this.#steps.show(inToolbar(figure, "waves") ? steps : [], figure.value("waves"));
  }
}
