// The text box: typing, pasting, dropping and picking a file, undoing, and what was read from it.

import { find, make, say } from "../dom";
import type { Read } from "../reader";
import type { Store } from "../state/store";
import { Notice } from "../tray";
import { sentence } from "../words";

/** Keys that follow each other within this time are undone together. */
const RUN_OF_TYPING_MS = 1500;

export class InputPanel {
  readonly #box = find("input", HTMLTextAreaElement);
  /** Lies behind the box with the same text, so that a line can be highlighted. */
  readonly #mirror = find("mirror", HTMLElement);
  readonly #summary = find("input-summary", HTMLElement);
  readonly #problem = find("input-problem", HTMLElement);
  readonly #move = find("move", HTMLButtonElement);
  readonly #undo = find("undo", HTMLButtonElement);
  readonly #redo = find("redo", HTMLButtonElement);
  /** Reports a rejected file or text. It is separate from errors in the box's own text. */
  readonly #notTaken = new Notice("not-taken");
  #shown: string | undefined;
  /** The text after the last keystroke, and its time. */
  #key = { text: "", time: 0 };

  constructor(private readonly store: Store) {
    const picker = find("picker", HTMLInputElement);
    find("pick", HTMLButtonElement).onclick = () => picker.click();
    picker.onchange = () => {
      this.#open(picker.files?.[0]);
      picker.value = "";
    };
    find("example", HTMLButtonElement).onclick = () => {
      this.#give(store.catalogue.examples[store.puzzle]);
    };
    find("to-input", HTMLButtonElement).onclick = () => this.#box.focus();
    this.#move.onclick = () => {
      store.moveToOtherPuzzle();
      this.#box.focus();
    };
    this.#undo.onclick = () => store.undo();
    this.#redo.onclick = () => store.redo();
    this.#box.onscroll = () => this.#mirror.scrollTo(0, this.#box.scrollTop);
    this.#takeEdits();
    this.#takeDrops();
    this.#takeKeysAndPastes();
  }

  show() {
    const { input, canUndo, canRedo } = this.store;
    this.#undo.disabled = !canUndo;
    this.#redo.disabled = !canRedo;
    this.#notTaken.show(undefined);
    if (this.#shown === input.text) return;
    this.#shown = input.text;
    this.#mirror.replaceChildren();
    if (this.#box.value !== input.text) this.#box.value = input.text;
  }

  showReading(reading: ReturnType<Read>) {
    const { isBorrowed, isExample, input, puzzle } = this.store;
    let [summary, problem] = ["", ""];
    const day = puzzle === "grid" ? "Day 17" : "Day 11";
    if (reading.puzzle === undefined) {
      const { message } = reading.failure;
      problem = input.fileName ? `${input.fileName}: ${message}.` : sentence(message);
    } else if (reading.puzzle !== puzzle) {
      problem = `This is not a ${puzzle}: it reads as an input to ${day}.`;
    } else {
      summary = `${reading.summary}${input.fileName ? `, from ${input.fileName}` : ""}.`;
      if (isExample) summary += " This is an example.";
    }
    if (isBorrowed) summary += " It came with the link; Undo brings back your own.";
    say(this.#summary, summary.trim());
    say(this.#problem, problem);
    this.#box.ariaInvalid = String(problem !== "");
    this.#move.hidden = (this.store.recognise(input.text) ?? puzzle) === puzzle;
    this.#move.textContent = `Move it to ${day}`;
    this.#mirror.replaceChildren();
    if (reading.puzzle === undefined && reading.failure.line !== null) {
      this.#mark(reading.failure.line);
    }
  }

  #mark(line: number) {
    const lines = this.#box.value.split("\n");
    const mark = make("mark", {}, `${lines[line - 1] ?? ""}\n`);
    const whole = (part: string[]) => part.map((text) => `${text}\n`).join("");
    this.#mirror.append(whole(lines.slice(0, line - 1)), mark, whole(lines.slice(line)));
    // Do not scroll while the user is typing.
    if (!this.#isTyping) this.#box.scrollTop = mark.offsetTop - this.#box.clientHeight / 2;
    this.#mirror.scrollTo(0, this.#box.scrollTop);
  }

  get #isTyping(): boolean {
    return this.#key.text === this.#shown && performance.now() < this.#key.time + RUN_OF_TYPING_MS;
  }

  #give(text: string, fileName: string | null = null) {
    if (this.#admits(fileName, text.length)) this.store.give(text, fileName);
  }

  #admits(name: string | null, bytes: number): boolean {
    const most = this.store.catalogue.maxInputBytes;
    if (bytes <= most) return true;
    const reason = `${name ?? "That text"} is past this page’s limit of ${most / 1000} kB`;
    const lines = [`${reason}, so your input stays as it was. Run this instead:`];
    this.#notTaken.show(undefined);
    this.#notTaken.show({ tone: "error", lines, code: "octoviz explain FILE" });
    return false;
  }

  /** Classifies an edit by what it inserted, since a phone's keyboard pastes with no paste event. */
  #takeEdits() {
    const box = this.#box;
    let before = { text: "", start: 0, end: 0 };
    box.onbeforeinput = () => {
      before = { text: box.value, start: box.selectionStart, end: box.selectionEnd };
    };
    box.oninput = () => {
      const { value: text, selectionEnd: caret } = box;
      const { start, end } = before;
      const isInsertion =
        text.slice(0, start) + text.slice(caret) ===
        before.text.slice(0, start) + before.text.slice(end);
      const inserted = isInsertion ? text.slice(start, caret) : "";
      if (!this.#admits(null, text.length)) {
        box.value = before.text;
      } else if (inserted.length > 1 && inserted === text) {
        this.#give(text);
      } else if (start === end && this.#isWhole(inserted, before.text, text)) {
        box.value = inserted;
        this.#give(inserted);
      } else if (inserted.length > 1) {
        this.store.edit(text);
      } else {
        const amends = start === end && this.#isTyping;
        this.#key = { text, time: performance.now() };
        this.store.edit(text, { isTyping: true, amends });
      }
    };
  }

  /** Whether text that was inserted at the caret is an input of its own, and not a part of the last. */
  #isWhole(inserted: string, before: string, after: string): boolean {
    const { store } = this;
    const lines = (text: string) => text.split("\n").flatMap((line) => line.trim() || []);
    const [added, kept] = [lines(inserted), lines(before)];
    const isValid = (text: string) => store.read(text).puzzle === store.puzzle;
    if (inserted.length < 2 || (!isValid(before) && isValid(after))) return false;
    if (added.length < 2) {
      const addsRow = store.puzzle === "grid" && isValid(after);
      const extendsList = /^\s*,|,\s*$/.test(inserted);
      if (store.recognise(inserted) && !addsRow && !extendsList) return true;
      return store.isExample && inserted.replace(/\D/g, "").length >= 6;
    }
    const width = added[0]?.length ?? 0;
    if (store.isExample || added.length >= width) return true;
    const completesSquare = added.length + kept.length <= width && /^\d+$/.test(added.join(""));
    const areRows = kept.some((line) => line.length === width);
    return !(areRows && (added.length < kept.length || completesSquare));
  }

  #open(file: File | undefined) {
    if (!file || !this.#admits(file.name, file.size)) return;
    const refuse = (why: string) => {
      this.#notTaken.show({ tone: "error", lines: [`${file.name}: ${why}.`] });
    };
    // Unlike `file.text()`, a reader honours the byte order mark of UTF-16, as the binary does.
    const reader = new FileReader();
    reader.onload = () => {
      const text = String(reader.result);
      const reading = this.store.read(text);
      // A text with a mistake goes into the box to be corrected, but a binary file cannot be.
      if (reading.puzzle === undefined && text.includes("\0")) refuse(reading.failure.message);
      else this.#give(text, file.name);
    };
    reader.onerror = () => refuse("it cannot be read");
    reader.readAsText(file);
  }

  #takeDrops() {
    const { body } = document;
    addEventListener("dragover", (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      body.classList.add("dropping");
    });
    addEventListener("dragleave", () => body.classList.remove("dropping"));
    addEventListener("drop", (event) => {
      body.classList.remove("dropping");
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      this.#open(event.dataTransfer.files[0]);
    });
  }

  /** Outside the fields of the options, a paste is an input, and Ctrl-Z undoes a change to it. */
  #takeKeysAndPastes() {
    const isIn = ({ target }: Event, fields: string) =>
      target instanceof Element && target.matches(fields);
    addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text");
      if (text && !isIn(event, "textarea, [type=text]")) this.#give(text);
    });
    addEventListener("keydown", (event) => {
      const key = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
      if ((key !== "z" && key !== "y") || isIn(event, "#options :is(textarea, [type=text])"))
        return;
      event.preventDefault();
      if (key === "y" || event.shiftKey) this.store.redo();
      else this.store.undo();
    });
  }
}
