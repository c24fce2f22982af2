// What choosing a part of the picture does: a cell gains energy, and a node of the tree is zoomed into.

import { find, say } from "../dom";
import { type Engine, failureOf } from "../engine";
import type { Store } from "../state/store";
import { type Behaviour, Hotspots } from "./hotspots";
import type { Shown } from "./preview";

const POINT = matchMedia("(hover: none)").matches ? "Tap" : "Point at";

export class Explorer {
  readonly #hotspots = new Hotspots();
  readonly #hint = find("hint", HTMLElement);
  readonly #undo = find("undo-cell", HTMLButtonElement);
  readonly #zoomOut = find("zoom-out", HTMLButtonElement);
  /** The last change to a cell: the resulting grid, its description, and part 2 before it. */
  #edit: { text: string; news: string; before: string | undefined } | undefined;
  #part2: { text: string; value: string } | undefined;
  /** A queue, so that each change applies to the result of the one before. */
  #edits = Promise.resolve();
  #shown: Shown | undefined;

  constructor(
    private readonly store: Store,
    private readonly engine: Engine,
    private readonly rewind: () => void,
  ) {
    const thenKeepFocus = (act: () => void) => () => {
      act();
      if (this.#undo.hidden && this.#zoomOut.hidden) this.#hint.focus({ preventScroll: true });
    };
    this.#undo.onclick = thenKeepFocus(() => store.undo());
    this.#zoomOut.onclick = thenKeepFocus(() => store.zoomOut());
  }

  show(shown: Shown | undefined) {
    this.#shown = shown;
    const { kind, input, figure } = this.store;
    // A picture that is left over from another input must not be used to change this one.
    const isOfThis = shown?.request.kind === kind.name && shown.inputId === input.id;
    const picture = isOfThis && shown.picture.motion !== "live" ? shown.picture : undefined;
    const behaviour = { animate: this.#cells, tree: this.#nodes }[kind.name] ?? this.#parts;
    this.#hotspots.show(picture, behaviour);

    const { from } = figure.settings;
    const news = kind.puzzle === "grid" ? this.#news() : "";
    const usual = picture?.hotspots.length ? behaviour.hint : "";
    say(this.#hint, news || (from ? `The branch under ${from}.` : usual));
    this.#undo.hidden = !news;
    this.#zoomOut.hidden = !from;
  }

  readonly showFrame = (index: number) => this.#hotspots.showFrame(index);

  hear(part2: { text: string; value: string }) {
    this.#part2 = part2;
    this.show(this.#shown);
  }

  #news(): string {
    if (this.#edit?.text !== this.store.input.text) return "";
    const { text, news, before } = this.#edit;
    if (this.#part2?.text !== text) return `${news}.`;
    const { value } = this.#part2;
    if (before === value) return `${news}. Part 2 is still ${value}.`;
    return `${news}. Part 2 ${before ? `was ${before}, and ` : ""}is now ${value}.`;
  }

  readonly #cells: Behaviour = {
    name: "Octopuses. Arrow keys move, Enter adds 1 to a starting energy, and with Shift takes 1.",
    hint: "Choose an octopus to add 1 to its starting energy, and see the cavern’s fate change.",
    explains: false,
    choose: ({ name }, withShift) => {
      const { id } = this.store.input;
      const charge = () => this.#charge(id, name, withShift ? -1 : 1);
      this.#edits = this.#edits.then(charge).catch((error) => void failureOf(error));
    },
  };

  readonly #nodes: Behaviour = {
    name: "Nodes of the tree. Arrow keys move, and Enter zooms in.",
    hint: `${POINT} a node to see what its eight digits printed. Choose it to zoom in.`,
    explains: true,
    choose: ({ name }) => {
      if (name !== (this.store.figure.settings.from ?? "")) this.store.zoomIn(name);
    },
  };

  readonly #parts: Behaviour = {
    name: "Parts of the picture. Arrow keys move.",
    hint: `${POINT} the picture for its values.`,
    explains: true,
  };

  async #charge(id: string, cell: string, by: number) {
    const { input } = this.store;
    if (input.id !== id) return;
    const { text, change } = await this.engine.begin()("charge", { text: input.text, cell, by });
    if (this.store.input.text !== input.text) return;
    const before = this.#part2?.text === input.text ? this.#part2.value : undefined;
    this.#edit = { text, news: change, before };
    this.rewind();
    this.store.edit(text, { isCell: true });
  }
}
