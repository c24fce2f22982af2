// Chooses the puzzle and the figure. Each figure has a thumbnail, drawn from the current input.

import { Choice, worded } from "../choice";
import { find, make, paint } from "../dom";
import { type Engine, failureOf } from "../engine";
import type { Kind } from "../protocol";
import { newFigure } from "../state/figure";
import type { Store } from "../state/store";
import { label } from "../words";

/** By this frame a cavern has begun to flash. */
const LIVELY_FRAME = 24;

export class Gallery {
  readonly #puzzles: Choice;
  readonly #figures: Choice;
  readonly #thumbnails = new Map<Kind, HTMLCanvasElement>();
  /** The text that the thumbnails were drawn from. */
  #drawn: string | undefined;

  constructor(
    private readonly store: Store,
    private readonly engine: Engine,
  ) {
    for (const kind of store.catalogue.kinds) this.#thumbnails.set(kind, make("canvas"));
    this.#puzzles = new Choice(find("puzzles", HTMLElement), (puzzle) => store.show(puzzle));
    this.#figures = new Choice(find("gallery", HTMLElement), (kind) => store.show(kind));
  }

  show() {
    const word = (puzzle: string) => (puzzle === "grid" ? "Day 11 cavern" : "Day 17 search");
    this.#puzzles.show(worded(["grid", "program"], word), this.store.puzzle);
    const options = this.#ofPuzzle().map(([{ name }, canvas]) => ({
      value: name,
      content: [canvas, label(name)],
    }));
    this.#figures.show(options, this.store.kind.name);
  }

  async draw() {
    const { text } = this.store.input;
    if (this.#drawn === text) return;
    this.#drawn = text;
    const job = this.engine.begin();
    for (const [kind, canvas] of this.#ofPuzzle()) {
      const { settings, formats } = newFigure(kind);
      const [format = ""] = formats;
      settings.bare = "true";
      if (kind.formats[format] === "still") settings.scale = "0.5";
      try {
        const request = { kind: kind.name, settings, format, text, inputName: null, fonts: [] };
        const { frames } = await job("open", request);
        paint(canvas, await job("frame", { index: Math.min(LIVELY_FRAME, frames - 1) }));
      } catch (error) {
        // Ignore the error: it is shown if the user chooses this figure.
        if (!failureOf(error)) return;
        canvas.width = 0;
      }
    }
  }

  #ofPuzzle() {
    return [...this.#thumbnails].filter(([kind]) => kind.puzzle === this.store.puzzle);
  }
}
