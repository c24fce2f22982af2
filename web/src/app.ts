// Joins the parts. An input is read, then solved and drawn; a choice only draws again.

import { readAddress, writeAddress } from "./address";
import { Choice, worded } from "./choice";
import { find } from "./dom";
import { Engine, failureOf } from "./engine";
import { Answers } from "./panels/answers";
import { Download } from "./panels/download";
import { Gallery } from "./panels/gallery";
import { InputPanel } from "./panels/input";
import { Options } from "./panels/options";
import { Snippets } from "./panels/snippets";
import type { Part, Puzzle } from "./protocol";
import { Explorer } from "./stage/explorer";
import { Preview } from "./stage/preview";
import { Toolbar } from "./stage/toolbar";
import type { Input, State } from "./state";

const PUZZLES: Record<Puzzle, string> = { grid: "Day 11 cavern", program: "Day 17 search" };

export class App {
  readonly #puzzles: Choice;
  readonly #input: InputPanel;
  readonly #answers: Answers;
  readonly #gallery: Gallery;
  readonly #toolbar: Toolbar;
  readonly #preview: Preview;
  readonly #explorer: Explorer;
  readonly #options: Options;
  readonly #download: Download;
  readonly #snippets: Snippets;

  /** `reader` does only quick work. Each slow kind has a worker of its own, to be cancelled alone. */
  constructor(
    private readonly state: State,
    private readonly reader: Engine,
    module: WebAssembly.Module,
  ) {
    const redraw = () => {
      writeAddress(state);
      this.#draw();
    };
    const take = (input: Input) => this.#take(input, () => this.#explorer.forget());

    this.#puzzles = new Choice("puzzles", (puzzle) => {
      state.puzzle = puzzle as Puzzle;
      writeAddress(state);
      this.#take(state.typed);
    });
    this.#input = new InputPanel(state.catalogue.maxInputBytes, take);
    this.#answers = new Answers(new Engine(module));
    this.#gallery = new Gallery(state, new Engine(module), redraw);
    this.#toolbar = new Toolbar(state, redraw);
    this.#preview = new Preview(new Engine(module), redraw);
    const editGrid = (input: Input) => this.#editGrid(input);
    this.#explorer = new Explorer(state, reader, { editGrid, redraw });
    this.#options = new Options(state, redraw);
    this.#download = new Download(state, new Engine(module), redraw);
    this.#snippets = new Snippets(state);
    find("example", HTMLButtonElement).onclick = () => take(state.example(state.puzzle));
  }

  followAddress() {
    this.#take(readAddress(this.state) ?? this.state.typed);
  }

  /** Reads an input, and shows its puzzle, or else what is wrong with it. */
  async #take(input: Input, onAccepted?: () => void) {
    const { state } = this;
    this.#input.show(input);
    state.drafts[state.puzzle] = input;
    if (!this.#input.admits(input.fileName, input.text.length)) return this.#draw();
    try {
      const reading = await this.reader.begin()("read", { text: input.text });
      state.accept(input, reading.puzzle);
      this.#input.showReading(reading, state.inputName === null);
    } catch (error) {
      const failure = failureOf(error);
      if (!failure) return;
      const source = input.fileName ? `${input.fileName}: ` : "";
      this.#input.showError(source + failure.message, failure.line);
      return this.#draw();
    }
    onAccepted?.();
    if (location.hash) writeAddress(state);
    // The small pictures wait for the large one.
    this.#draw().then(() => this.#gallery.draw());
    await this.#answers.solve(input.text);
  }

  async #editGrid(input: Input): Promise<[Part | undefined, Part | undefined]> {
    const before = this.#answers.part2;
    this.#preview.player.close();
    this.#preview.player.hold(0);
    this.state.inputs.grid = input;
    await this.#take(input);
    return [before, this.#answers.part2];
  }

  async #draw() {
    const { state } = this;
    this.#puzzles.show(worded(PUZZLES), state.puzzle);
    for (const part of [this.#gallery, this.#toolbar, this.#options, this.#download]) part.show();

    if (state.drafts[state.puzzle]) {
      this.#answers.clear();
      this.#preview.suspend();
      this.#snippets.show("", undefined);
      this.#download.enabled = false;
      return;
    }
    const outcome = await this.#preview.draw(state.request());
    if (!outcome) return;
    const { command, picture, failure } = outcome;
    if (picture) this.#explorer.show(picture);
    this.#options.blame(failure?.setting ?? null);
    this.#snippets.show(command, picture);
    this.#download.enabled = picture !== undefined;
  }
}
