// What choosing a part of the picture does: a cell gains energy, and a node of the tree is zoomed into.

import { find } from "../dom";
import { type Engine, failureOf } from "../engine";
import type { Part, Picture } from "../protocol";
import type { Input, State } from "../state";
import { type Behaviour, Hotspots } from "./hotspots";

const CELLS_HINT =
  "Choose an octopus to add 1 to its starting energy, and see the cavern’s fate change.";
const NODES_HINT = "Point at a node to see what its eight digits printed. Choose it to zoom in.";

export interface Actions {
  /** Shows a changed grid from its start. Returns its part 2 before and after, once that is known. */
  editGrid(input: Input): Promise<[Part | undefined, Part | undefined]>;
  redraw(): void;
}

export class Explorer {
  readonly #hotspots = new Hotspots();
  readonly #hint = find("hint", HTMLElement);
  readonly #undo = find("undo", HTMLButtonElement);
  readonly #zoomOut = find("zoom-out", HTMLButtonElement);
  /** The grid before its first cell was changed, and what to say of the last change. */
  #edit: { original: Input; news: string } | undefined;
  /** Changes are made in turn, each to the grid that the last one left. */
  #edits = Promise.resolve();
  /** The prefixes that were zoomed in from, outermost first. */
  #zooms: string[] = [];

  constructor(
    private readonly state: State,
    private readonly engine: Engine,
    private readonly actions: Actions,
  ) {
    this.#undo.onclick = () => {
      const original = this.#edit?.original;
      this.#edit = undefined;
      if (original) actions.editGrid(original);
      this.#hint.focus();
    };
    this.#zoomOut.onclick = () => {
      state.figure.set("from", this.#zooms.pop() ?? "");
      if (!state.figure.value("from")) this.#hint.focus();
      actions.redraw();
    };
  }

  /** A new input has other cells and other prefixes. */
  forget() {
    this.#edit = undefined;
    this.#zooms = [];
    for (const figure of this.state.figuresOf(this.state.puzzle)) figure.set("from", "");
  }

  show(picture: Picture) {
    const isGrid = this.state.puzzle === "grid";
    const from = this.state.figure.value("from");
    // A moving tree has its hotspots only in its last frame.
    const zooms = this.state.figure.key("from") !== undefined && picture.frames === 1;
    const behaviour = isGrid ? this.#cells : zooms ? this.#nodes : undefined;
    this.#hotspots.show(picture, behaviour);

    const usual =
      behaviour && picture.hotspots.length > 0 ? (isGrid ? CELLS_HINT : NODES_HINT) : "";
    if (isGrid) this.#say(this.#edit?.news ?? usual);
    else this.#say(from ? `The branch under ${from}. ${usual}` : usual);
    this.#undo.hidden = !(isGrid && this.#edit);
    this.#zoomOut.hidden = !from;
  }

  readonly #cells: Behaviour = {
    name: "Octopuses. Arrow keys move, Enter adds 1 to a starting energy, and with Shift takes 1.",
    explains: false,
    choose: ({ name }, withShift) => {
      this.#edits = this.#edits.then(() => this.#charge(name, withShift ? -1 : 1)).catch(ignore);
    },
  };

  readonly #nodes: Behaviour = {
    name: "Nodes of the tree. Arrow keys move, and Enter zooms in.",
    explains: true,
    choose: ({ name }) => {
      const from = this.state.figure.value("from");
      if (name === from) return;
      this.#zooms.push(from);
      this.state.figure.set("from", name);
      this.actions.redraw();
      this.#hint.scrollIntoView({ block: "nearest" });
    },
  };

  async #charge(cell: string, by: number) {
    const { input } = this.state;
    const { text, change } = await this.engine.begin()("charge", { text: input.text, cell, by });
    const edit = { original: this.#edit?.original ?? input, news: `${change}.` };
    this.#edit = edit;
    this.actions.editGrid({ text, fileName: null }).then(([before, after]) => {
      if (this.#edit !== edit || !before || !after) return;
      edit.news +=
        before.value === after.value
          ? ` Part 2 is still ${after.value}.`
          : ` Part 2 was ${before.value}, and is now ${after.value}.`;
      this.#say(edit.news);
    });
  }

  /** A screen reader reads the hint each time it is set, so it is set only when it differs. */
  #say(words: string) {
    if (this.#hint.textContent !== words) this.#hint.textContent = words;
  }
}

/** A change to a grid that has since been replaced is dropped. */
function ignore(error: unknown) {
  failureOf(error);
}
