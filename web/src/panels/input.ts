// The text box: typing, pasting, dropping and picking a file, undoing, and what was read from it.

import { find, make, say } from "../dom";
import type { Failure, Reading } from "../protocol";
import { newInput } from "../state/inputs";
import type { Store } from "../state/store";
import { Notice } from "../tray";
import { sentence } from "../words";

/** Keys that follow each other within this time are undone together. */
const RUN_OF_TYPING_MS = 1500;

export class InputPanel {
  readonly #box = find("input", HTMLTextAreaElement);
  /** Lies behind the box with the same text, so that a line of it can be marked. */
  readonly #mirror = find("mirror", HTMLElement);
  readonly #summary = find("input-summary", HTMLElement);
  readonly #problem = find("input-problem", HTMLElement);
  readonly #undo = find("undo", HTMLButtonElement);
  readonly #redo = find("redo", HTMLButtonElement);
  /** For a file or a text that was not taken. It says nothing against the input in the box. */
  readonly #notTaken = new Notice("not-taken");
  #shown: string | undefined;
  /** The last change that one key made. */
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

  showReading({ summary }: Reading) {
    const { isBorrowed, isExample, input } = this.store;
    let source = input.fileName ? `, from ${input.fileName}.` : ".";
    if (isExample) source = ". This is an example.";
    if (isBorrowed) source = ". It came with the link; Undo brings back your own.";
    say(this.#summary, summary + source);
    this.#showProblem("warning", "");
    this.#mirror.replaceChildren();
  }

  showError({ message, line }: Failure) {
    const { fileName } = this.store.input;
    say(this.#summary, "");
    this.#showProblem("error", fileName ? `${fileName}: ${message}.` : sentence(message));
    this.#mirror.replaceChildren();
    if (line !== null) this.#mark(line);
  }

  #showProblem(tone: "warning" | "error", words: string) {
    this.#problem.className = tone;
    say(this.#problem, words);
    this.#box.ariaInvalid = String(tone === "error");
  }

  #mark(line: number) {
    const lines = this.#box.value.split("\n");
    const mark = make("mark", {}, `${lines[line - 1] ?? ""}\n`);
    const whole = (part: string[]) => part.map((text) => `${text}\n`).join("");
    this.#mirror.append(whole(lines.slice(0, line - 1)), mark, whole(lines.slice(line)));
    // The line that is being typed on is not scrolled away.
    if (!this.#isTyping) this.#box.scrollTop = mark.offsetTop - this.#box.clientHeight / 2;
    this.#mirror.scrollTo(0, this.#box.scrollTop);
  }

  get #isTyping(): boolean {
    return this.#key.text === this.#shown && performance.now() < this.#key.time + RUN_OF_TYPING_MS;
  }

  #give(text: string, fileName: string | null = null) {
    if (this.#admits(fileName, text.length)) this.store.give(newInput(text, fileName));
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

  /** Judges an edit by what it inserted, since a phone's keyboard pastes with no paste event. */
  #takeEdits() {
    const box = this.#box;
    let before = { text: "", isSelection: false };
    box.onbeforeinput = () => {
      before = { text: box.value, isSelection: box.selectionStart !== box.selectionEnd };
    };
    box.oninput = () => {
      const { value: text, selectionEnd: end } = box;
      const growth = text.length - before.text.length;
      const inserted = text.slice(end - growth, end);
      const isInsertion =
        !before.isSelection && text.slice(0, end - growth) + text.slice(end) === before.text;
      if (!this.#admits(null, text.length)) {
        box.value = before.text;
      } else if (isInsertion && isWhole(inserted, before.text, this.store.isExample)) {
        box.value = inserted;
        this.#give(inserted);
      } else if (before.isSelection || Math.abs(growth) > 1) {
        this.#give(text);
      } else {
        const amends = this.#isTyping;
        this.#key = { text, time: performance.now() };
        this.store.give(newInput(text), { isTyping: true, amends });
      }
    };
  }

  #open(file: File | undefined) {
    if (!file || !this.#admits(file.name, file.size)) return;
    // Unlike `file.text()`, a reader honours the byte order mark of UTF-16, as the binary does.
    const reader = new FileReader();
    reader.onload = () => this.#give(String(reader.result), file.name);
    reader.onerror = () => {
      this.#notTaken.show({ tone: "error", lines: [`${file.name} cannot be read.`] });
    };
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

/** Whether text that was inserted at the caret is an input of its own, and not more of the `rest`. */
function isWhole(inserted: string, rest: string, isExample: boolean): boolean {
  const lines = (text: string) => text.split("\n").flatMap((line) => line.trim() || []);
  const [added, kept] = [lines(inserted), lines(rest)];
  const width = added[0]?.length ?? 0;
  if (added.length < 2) return isExample && inserted.replace(/\D/g, "").length >= 6;
  if (isExample || added.length >= width) return true;
  const completesSquare = added.length + kept.length <= width && /^\d+$/.test(added.join(""));
  const areRows = kept.some((line) => line.length === width);
  return !(areRows && (added.length < kept.length || completesSquare));
}
