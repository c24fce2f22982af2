// The puzzle's figures side by side, each as a small picture of this input, to choose from.

import { Choice } from "../choice";
import { label, make, paint } from "../dom";
import { type Engine, failureOf } from "../engine";
import { Figure } from "../figure";
import type { State } from "../state";

const TITLES: Record<string, string> = { animate: "Animation", tree: "Search tree" };
/** By this frame a cavern has begun to flash. */
const LIVELY_FRAME = 24;

export class Gallery {
  readonly #choice: Choice;
  readonly #thumbnails = new Map<Figure, HTMLCanvasElement>();

  constructor(
    private readonly state: State,
    private readonly engine: Engine,
    onChange: () => void,
  ) {
    for (const figure of state.figures) this.#thumbnails.set(figure, make("canvas"));
    this.#choice = new Choice("gallery", (name) => {
      state.figure = state.figures.find((figure) => figure.kind.name === name) ?? state.figure;
      onChange();
    });
  }

  show() {
    const options = this.#ofPuzzle().map(([{ kind }, canvas]) => ({
      value: kind.name,
      content: [canvas, TITLES[kind.name] ?? label(kind.name)],
    }));
    this.#choice.show(options, this.state.figure.kind.name);
  }

  async draw() {
    const job = this.engine.begin();
    for (const [{ kind }, canvas] of this.#ofPuzzle()) {
      const small = new Figure(kind);
      small.set("bare", "true");
      if (!small.alwaysMoves) small.set("scale", "0.5");
      try {
        const { frames } = await job("open", this.state.request(small));
        paint(canvas, await job("frame", { index: Math.min(LIVELY_FRAME, frames - 1) }));
      } catch (error) {
        // The figure says why it cannot be drawn when it is chosen.
        if (!failureOf(error)) return;
        canvas.width = 0;
      }
    }
  }

  #ofPuzzle() {
    return [...this.#thumbnails].filter(([figure]) => figure.kind.puzzle === this.state.puzzle);
  }
}
