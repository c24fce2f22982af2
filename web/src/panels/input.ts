// The text box: typing, pasting, dropping and picking a file, and marking a line that is at fault.

import { afterTyping, find, make } from "../dom";
import type { Reading } from "../protocol";
import type { Input } from "../state";

/** The heights of the box: for a program, and for a grid. */
const FEW_ROWS = 7;
const MANY_ROWS = 10;

export class InputPanel {
  readonly #box = find("input", HTMLTextAreaElement);
  /** Lies behind the box with the same text, so that a line of it can be marked. */
  readonly #mirror = find("mirror", HTMLElement);
  readonly #summary = find("input-summary", HTMLElement);
  readonly #problem = find("input-problem", HTMLElement);

  constructor(
    private readonly maxBytes: number,
    private readonly onInput: (input: Input) => void,
  ) {
    const typed = afterTyping(() => onInput({ text: this.#box.value, fileName: null }));
    this.#box.oninput = () => {
      this.#mirror.replaceChildren();
      this.#box.classList.remove("example");
      typed();
    };
    this.#box.onscroll = () => this.#mirror.scrollTo(0, this.#box.scrollTop);

    const picker = find("picker", HTMLInputElement);
    find("pick", HTMLButtonElement).onclick = () => picker.click();
    picker.onchange = () => {
      this.#open(picker.files?.[0]);
      picker.value = "";
    };
    this.#takeDrops();
    this.#takePastes();
  }

  /** Shows an input, without disturbing the caret if it is already there. */
  show({ text }: Input) {
    if (this.#box.value !== text) this.#box.value = text;
    this.#box.rows = text.split("\n", FEW_ROWS).length < FEW_ROWS ? FEW_ROWS : MANY_ROWS;
  }

  showReading({ summary, warning }: Reading, isExample: boolean) {
    this.#summary.textContent = isExample ? `${summary}. This is an example.` : `${summary}.`;
    this.#box.classList.toggle("example", isExample);
    this.#showProblem("warning", warning);
    this.#mark(null);
  }

  showError(message: string, line: number | null) {
    this.#summary.textContent = "";
    this.#showProblem("error", message);
    this.#mark(line);
  }

  /** Whether a text is small enough to work on. If not, it says so. */
  admits(name: string | null, bytes: number): boolean {
    if (bytes <= this.maxBytes) return true;
    const reason = `${name ?? "the input"} is past the limit of ${this.maxBytes / 1000} kB`;
    const advice = "run this instead: octoviz explain FILE";
    this.showError(`this is too large for a browser tab: ${reason}; ${advice}`, null);
    return false;
  }

  #showProblem(kind: "warning" | "error", message: string | null) {
    this.#problem.className = kind;
    this.#problem.textContent = message && `${kind}: ${message}`;
    this.#box.ariaInvalid = String(kind === "error");
  }

  #mark(line: number | null) {
    this.#mirror.replaceChildren();
    if (line === null) return;
    const lines = this.#box.value.split("\n");
    const mark = make("mark", {}, `${lines[line - 1] ?? ""}\n`);
    const whole = (part: string[]) => part.map((text) => `${text}\n`).join("");
    this.#mirror.append(whole(lines.slice(0, line - 1)), mark, whole(lines.slice(line)));
    if (document.activeElement !== this.#box) {
      this.#box.scrollTop = mark.offsetTop - this.#box.clientHeight / 2;
    }
    this.#mirror.scrollTo(0, this.#box.scrollTop);
  }

  #open(file: File | undefined) {
    if (!file || !this.admits(file.name, file.size)) return;
    // Unlike `file.text()`, a reader honours the byte order mark of UTF-16, as the binary does.
    const reader = new FileReader();
    reader.onload = () => this.onInput({ text: String(reader.result), fileName: file.name });
    reader.onerror = () => this.showError(`cannot read ${file.name}`, null);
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

  /** A paste outside any field replaces the input, and so do several lines pasted into an example. */
  #takePastes() {
    addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text");
      const { target } = event;
      if (!text || (target instanceof HTMLInputElement && target.type === "text")) return;
      const replacesExample = this.#box.classList.contains("example") && text.trim().includes("\n");
      if (target === this.#box && !replacesExample) return;
      event.preventDefault();
      if (this.admits(null, text.length)) this.onInput({ text, fileName: null });
    });
  }
}
