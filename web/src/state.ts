// All that the user has given and chosen. Each puzzle keeps its input, and each picture its settings.

import { Figure } from "./figure";
import type { Catalogue, PictureRequest, Puzzle } from "./protocol";

const USUAL_NAMES: Record<Puzzle, string> = { grid: "day11.txt", program: "day17.txt" };

export interface Input {
  text: string;
  /** The file that holds exactly this text, if it came from one. */
  fileName: string | null;
}

export class State {
  readonly figures: Figure[];
  /** The figure on show. */
  figure: Figure;
  /** Each puzzle's last input that could be read. */
  readonly inputs: Record<Puzzle, Input>;
  /** What has been typed for a puzzle since then, and cannot be read. */
  readonly drafts: Partial<Record<Puzzle, Input>> = {};
  font: { name: string; bytes: Uint8Array } | null = null;
  sharesInput = false;

  constructor(readonly catalogue: Catalogue) {
    this.figures = catalogue.kinds.map((kind) => new Figure(kind));
    this.figure = this.#firstFigure("grid");
    this.inputs = { grid: this.example("grid"), program: this.example("program") };
  }

  get puzzle(): Puzzle {
    return this.figure.kind.puzzle;
  }

  set puzzle(puzzle: Puzzle) {
    if (puzzle !== this.puzzle) this.figure = this.#firstFigure(puzzle);
  }

  get input(): Input {
    return this.inputs[this.puzzle];
  }

  /** What the text box holds. */
  get typed(): Input {
    return this.drafts[this.puzzle] ?? this.input;
  }

  /** What a command calls the input, unless it is the example, which the binary holds too. */
  get inputName(): string | null {
    if (this.input.text === this.catalogue.examples[this.puzzle]) return null;
    return this.input.fileName ?? USUAL_NAMES[this.puzzle];
  }

  example(puzzle: Puzzle): Input {
    return { text: this.catalogue.examples[puzzle], fileName: null };
  }

  figuresOf(puzzle: Puzzle): Figure[] {
    return this.figures.filter((figure) => figure.kind.puzzle === puzzle);
  }

  /** Takes an input that was read as `puzzle`, whichever puzzle was on show. */
  accept(input: Input, puzzle: Puzzle) {
    delete this.drafts[this.puzzle];
    delete this.drafts[puzzle];
    this.puzzle = puzzle;
    this.inputs[puzzle] = input;
  }

  request(figure = this.figure): PictureRequest {
    return {
      kind: figure.kind.name,
      settings: { ...figure.settings },
      format: figure.format.name,
      text: this.input.text,
      inputName: this.inputName,
      fontName: this.font?.name ?? null,
      font: this.font?.bytes ?? null,
    };
  }

  #firstFigure(puzzle: Puzzle): Figure {
    const [first] = this.figuresOf(puzzle);
    if (!first) throw new Error(`the library has no picture of a ${puzzle}`);
    return first;
  }
}
