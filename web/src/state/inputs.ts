// The user's own input to a puzzle, with its earlier versions. It lasts as long as the tab does.

import type { Puzzle } from "../protocol";

/** The oldest versions are dropped when the total passes this many characters, to fit in storage. */
const MOST_KEPT = 1_000_000;

export interface Input {
  text: string;
  /** The file that holds exactly this text, if it came from one. */
  fileName: string | null;
  /** The name to save it under, if it is an edited copy of an input that the user may have a file of. */
  editedName?: string | undefined;
  /** Identifies the input. A grid keeps it when a cell is clicked. */
  id: string;
}

export function newInput(text: string, fileName: string | null = null): Input {
  return { text, fileName, id: checksum(text) };
}

/** The name for an edited copy of `input`, which must differ from that of the original's file. */
export function editedName(input: Input, usualName: string): string {
  return input.editedName ?? (input.fileName ?? usualName).replace(/(\.\w*)?$/, "-edited.txt");
}

/** Sixteen bits of the FNV-1a hash of the digits: too few to give an input away in an address. */
export function checksum(text: string): string {
  let hash = 0x811c9dc5;
  for (const digit of text.replace(/\D/g, "")) {
    hash = Math.imul(hash ^ digit.charCodeAt(0), 0x01000193);
  }
  return (((hash >>> 16) ^ hash) & 0xffff).toString(16);
}

export class InputHistory {
  #versions: { past: Input[]; now: Input; undone: Input[] };
  readonly #key: string;

  constructor(puzzle: Puzzle, example: string) {
    this.#key = `octoviz 1 ${location.pathname} ${puzzle}`;
    this.#versions = { past: [], now: newInput(example), undone: [] };
  }

  get now(): Input {
    return this.#versions.now;
  }

  get canUndo(): boolean {
    return this.#versions.past.length > 0;
  }

  get canRedo(): boolean {
    return this.#versions.undone.length > 0;
  }

  /** Versions that had been undone are not dropped: further undoing reaches them. */
  add(input: Input) {
    const { past, now, undone } = this.#versions;
    if (input.text === now.text) this.amend(input);
    else this.#keep([...past, ...undone, now], input, []);
  }

  /** Replaces the newest version, so that a burst of typing is one undo step. */
  amend(input: Input) {
    this.#keep(this.#versions.past, input, this.#versions.undone);
  }

  undo() {
    const { past, now, undone } = this.#versions;
    const previous = past.at(-1);
    if (previous) this.#keep(past.slice(0, -1), previous, [...undone, now]);
  }

  redo() {
    const { past, now, undone } = this.#versions;
    const next = undone.at(-1);
    if (next) this.#keep([...past, now], next, undone.slice(0, -1));
  }

  /** Loads the versions that this tab stored before a reload. */
  load() {
    try {
      this.#versions = JSON.parse(sessionStorage.getItem(this.#key) ?? "null") ?? this.#versions;
    } catch {
      // The user has forbidden storage, so the input lasts only as long as the page.
    }
  }

  #keep(past: Input[], now: Input, undone: Input[]) {
    let characters = [...past, now, ...undone].reduce((sum, { text }) => sum + text.length, 0);
    while (characters > MOST_KEPT && past.length > 1) characters -= past.shift()?.text.length ?? 0;
    this.#versions = { past, now, undone };
    try {
      sessionStorage.setItem(this.#key, JSON.stringify(this.#versions));
    } catch {
      // As in `load`.
    }
  }
}
