// The page's state: the user's inputs and choices. Every change goes through here and calls `onChange`.
//
// Each entry of the browser's history holds a view, so Back and Forward step through figures, zooms
// and links. The user's own inputs are stored per tab instead: only Undo and Redo affect them.

import type { Catalogue, Font, Kind, Puzzle } from "../protocol";
import type { Read } from "../reader";
import { formatLink, parseLink } from "./address";
import { type Figure, forInput, newFigure, OF_VIEW, SPOILERS, toFront, without } from "./figure";
import { checksum, editedName, type Input, InputHistory, newInput } from "./inputs";

const USUAL_NAMES: Record<Puzzle, string> = { grid: "day11.txt", program: "day17.txt" };
const RETRY_MS = 500;

interface View {
  /** The figure on show is first. */
  figures: [Figure, ...Figure[]];
  /** The inputs that came with a link. They are shown in place of the user's own. */
  borrowed: Partial<Record<Puzzle, Input>>;
  /** Whether it came from a link, and has not been changed since. */
  isLink: boolean;
}

export class Store {
  /** `isTyping` says that another change is likely to follow at once. */
  onChange = (_isTyping: boolean) => {};
  #view: View;
  readonly #own: Record<Puzzle, InputHistory>;
  #fonts: Font[] = [];
  /** Whether the view is to be saved as a new entry of the history. */
  #isNewEntry = false;
  #retry = 0;

  constructor(
    readonly catalogue: Catalogue,
    readonly read: Read,
  ) {
    const { kinds, examples } = catalogue;
    const figures = kinds.map(newFigure) as View["figures"];
    this.#view = { figures, borrowed: {}, isLink: false };
    this.#own = {
      grid: new InputHistory("grid", examples.grid),
      program: new InputHistory("program", examples.program),
    };
  }

  get kind(): Kind {
    return this.#kindOf(this.#view.figures[0]);
  }

  get puzzle(): Puzzle {
    return this.kind.puzzle;
  }

  get figure(): Figure {
    return forInput(this.#view.figures[0], this.input.id);
  }

  /** The settings that are left out, because they were chosen for another input. */
  get leftOut(): string[] {
    return Object.keys(without(this.#view.figures[0].settings, Object.keys(this.figure.settings)));
  }

  get isLink(): boolean {
    return this.#view.isLink;
  }

  get isLinkForAnotherInput(): boolean {
    return this.isLink && this.#view.figures[0].inputId !== this.input.id;
  }

  /** What the text box holds, whether or not it can be read. */
  get input(): Input {
    return this.#view.borrowed[this.puzzle] ?? this.#own[this.puzzle].now;
  }

  get isBorrowed(): boolean {
    return this.puzzle in this.#view.borrowed;
  }

  get isExample(): boolean {
    return this.input.text === this.catalogue.examples[this.puzzle];
  }

  /** The input's file name in the command, or null for the example, which is built into the binary. */
  get inputName(): string | null {
    const { fileName, editedName } = this.input;
    return this.isExample ? null : (fileName ?? editedName ?? USUAL_NAMES[this.puzzle]);
  }

  get canUndo(): boolean {
    return this.isBorrowed || this.#own[this.puzzle].canUndo;
  }

  get canRedo(): boolean {
    return !this.isBorrowed && this.#own[this.puzzle].canRedo;
  }

  /** The same fonts serve every figure. They are too large for the history. */
  get fonts(): Font[] {
    return this.#fonts;
  }

  set fonts(fonts: Font[]) {
    this.#fonts = fonts;
    this.#changed();
  }

  /** The puzzle that a text parses as. A lone number is a valid grid, but is rarely meant as one. */
  recognise(text: string): Puzzle | undefined {
    return /^\s*\d+\s*$/.test(text) ? undefined : this.read(text).puzzle;
  }

  /** `null` leaves the setting to the library. */
  set(name: string, value: string | null, isTyping = false) {
    const dropped = name === "no-answer" && value === "true" ? SPOILERS : [];
    this.#edit({ settings: this.#settingsWith(name, value, dropped) }, isTyping);
  }

  chooseFormat(format: string) {
    const { formats, settings } = this.figure;
    const isSameView = this.kind.formats[format] === this.kind.formats[formats[0] ?? ""];
    this.#isNewEntry ||= !isSameView;
    const kept = without(settings, isSameView ? [] : OF_VIEW);
    this.#edit({ formats: toFront(formats, format), settings: kept });
  }

  choosePreset(preset: string | null) {
    this.#isNewEntry = true;
    this.#edit({ settings: this.#settingsWith("preset", preset, OF_VIEW) });
  }

  zoomIn(prefix: string) {
    const { zooms, settings } = this.figure;
    this.#zoom(prefix, settings.from ? [...zooms, settings.from] : []);
  }

  zoomOut() {
    const { zooms, settings } = this.figure;
    const outer = zooms.filter((zoom) => zoom !== settings.from && settings.from?.startsWith(zoom));
    this.#zoom(outer.at(-1) ?? null, outer.slice(0, -1));
  }

  /** Restores the default options, but keeps the format. */
  reset() {
    this.#fonts = [];
    this.#isNewEntry = true;
    this.#edit({ settings: newFigure(this.kind).settings, zooms: [] });
  }

  /** Applies to this input the settings that were chosen for another. */
  keepLeftOut() {
    this.#edit({ settings: this.#view.figures[0].settings });
  }

  /** Switches to a kind of picture, or to a puzzle's most recent figure. */
  show(kindOrPuzzle: string) {
    this.#isNewEntry = true;
    this.#bringToFront(kindOrPuzzle);
    this.#changed();
  }

  /** Replaces the user's input to the puzzle that `text` parses as, or else to the current puzzle. */
  give(text: string, fileName: string | null = null) {
    const puzzle = this.#puzzleOf(text);
    if (puzzle !== this.puzzle) {
      if (this.isBorrowed) this.#giveBack();
      this.#isNewEntry = true;
      this.#bringToFront(puzzle);
    }
    if (this.isBorrowed) this.#giveBack();
    this.#own[puzzle].add(newInput(text, fileName));
    this.#changed();
  }

  /**
   * Changes the text on show, which never affects the other puzzle. A change that `amends` the last is
   * undone together with it. A changed cell keeps the input's `id`.
   */
  edit(text: string, { isTyping = false, amends = false, isCell = false } = {}) {
    const { input } = this;
    const edited = isCell ? { ...newInput(text), id: input.id } : newInput(text);
    if (isCell || input.fileName || input.editedName) {
      edited.editedName = editedName(input, USUAL_NAMES[this.puzzle]);
    }
    const own = this.#own[this.puzzle];
    if (this.isBorrowed) {
      // "Undo that" must lead back to the grid as it was before the click.
      if (isCell) own.add(input);
      own.add(edited);
      this.#giveBack();
    } else if (amends) {
      own.amend(edited);
    } else {
      own.add(edited);
    }
    this.#changed(isTyping);
  }

  /** Moves text that was typed into the wrong box, and restores this puzzle's last valid input. */
  moveToOtherPuzzle() {
    const { text } = this.input;
    const own = this.#own[this.puzzle];
    while (own.canUndo && this.recognise(own.now.text) !== this.puzzle) own.undo();
    this.give(text);
  }

  undo() {
    if (this.isBorrowed) this.#giveBack();
    else this.#own[this.puzzle].undo();
    this.#changed();
  }

  redo() {
    if (this.canRedo) this.#own[this.puzzle].redo();
    this.#changed();
  }

  /** Takes the view from the present entry of the history, or from its address if it is new. */
  followHistory() {
    for (const own of Object.values(this.#own)) own.load();
    this.#isNewEntry = false;
    if (history.state?.version === 1) this.#view = history.state.view;
    else this.#followLink();
    this.onChange(false);
  }

  /** Writes the view to the history and the address. The user's own input goes in neither. */
  save() {
    clearTimeout(this.#retry);
    const { kind, formats, settings } = this.figure;
    const inputId = checksum(this.input.text);
    const address = formatLink({ kind, format: formats[0] ?? "", settings, inputId });
    const state = { version: 1, view: this.#view };
    const isSaved = () =>
      location.hash === address && JSON.stringify(history.state) === JSON.stringify(state);
    try {
      if (!isSaved()) history[this.#isNewEntry ? "pushState" : "replaceState"](state, "", address);
    } catch {
      // Browsers limit how often a page may do this. Chromium then ignores it, and the others throw.
    }
    if (isSaved()) this.#isNewEntry = false;
    else this.#retry = setTimeout(() => this.save(), RETRY_MS);
  }

  #followLink() {
    const { kind, format, settings, inputId, input } = parseLink(location.hash);
    if (!this.catalogue.kinds.some(({ name }) => name === kind)) return;
    this.#bringToFront(kind);
    const { formats } = this.figure;
    const hasFormat = formats.includes(format);
    this.#view.borrowed = {};
    if (input !== undefined) this.#view.borrowed[this.#puzzleOf(input)] = newInput(input);
    this.#view.figures[0] = {
      kind,
      formats: hasFormat ? toFront(formats, format) : Object.keys(this.kind.formats),
      settings,
      zooms: [],
      inputId: !inputId || inputId === checksum(this.input.text) ? this.input.id : inputId,
    };
    if (input !== undefined && !this.isBorrowed) this.#bringToFront(this.#puzzleOf(input));
    this.#view.isLink = true;
  }

  /** The puzzle that a text parses as, or else the current one. */
  #puzzleOf(text: string): Puzzle {
    return this.recognise(text) ?? this.puzzle;
  }

  #settingsWith(name: string, value: string | null, dropped: string[] = []) {
    const settings = without(this.figure.settings, [name, ...dropped]);
    return value === null ? settings : { ...settings, [name]: value };
  }

  #zoom(from: string | null, zooms: string[]) {
    this.#isNewEntry = true;
    this.#edit({ settings: this.#settingsWith("from", from), zooms });
  }

  /** Stops showing the link's input. A new history entry lets Back return to it. */
  #giveBack() {
    this.#isNewEntry = true;
    delete this.#view.borrowed[this.puzzle];
  }

  #bringToFront(kindOrPuzzle: string) {
    const { figures } = this.#view;
    const found = figures.find(
      (figure) => figure.kind === kindOrPuzzle || this.#kindOf(figure).puzzle === kindOrPuzzle,
    );
    if (found) this.#view.figures = toFront(figures, found);
  }

  #kindOf(figure: Figure): Kind {
    const kind = this.catalogue.kinds.find(({ name }) => name === figure.kind);
    if (!kind) throw new Error(`the library has no picture called ${figure.kind}`);
    return kind;
  }

  #edit(change: Partial<Figure>, isTyping = false) {
    this.#view.figures[0] = { ...this.figure, ...change };
    this.#changed(isTyping);
  }

  #changed(isTyping = false) {
    this.#view.isLink = false;
    this.onChange(isTyping);
  }
}
