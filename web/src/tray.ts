// Notices and progress, in an area that is always in view.

import { find, make } from "./dom";

/** Progress is shown only for work that takes longer than this. */
const QUIET_MS = 400;

export interface Message {
  tone: "error" | "warning" | "news";
  lines: string[];
  /** A command to run. */
  code?: string | null;
  action?: { name: string; run(): void } | undefined;
  /** Whether it has no close button, because its action is the only way to continue. */
  stays?: boolean;
}

export class Notice {
  readonly #box: HTMLElement;
  #shown = "";

  constructor(id: string) {
    this.#box = make("div", { id, hidden: true });
    find("tray", HTMLElement).append(this.#box);
  }

  /** Showing the same message again does nothing, so one that was closed stays closed. */
  show(message: Message | undefined) {
    const shown = JSON.stringify(message) ?? "";
    if (shown === this.#shown) return;
    this.#shown = shown;
    this.#box.hidden = !message;
    this.#box.replaceChildren();
    if (!message) return;

    const { tone, lines, code, action, stays } = message;
    const words = make("div", {}, ...lines.map((line) => make("p", {}, line)));
    if (code) words.append(make("code", {}, code));
    this.#box.className = tone;
    this.#box.append(words);
    if (action) this.#box.append(make("button", { onclick: action.run }, action.name));
    if (stays) return;
    const onclick = () => this.#box.toggleAttribute("hidden", true);
    this.#box.append(make("button", { className: "close", ariaLabel: "Close", onclick }, "×"));
  }

  get element(): HTMLElement {
    return this.#box;
  }
}

/** Shows how far some work has come. It can be cancelled, and then started again. */
export class Activity {
  readonly #notice: Notice;
  readonly #bar = make("progress");
  #timer = 0;

  constructor(
    private readonly doing: string,
    private readonly work: { cancel(): void; restart(): void },
  ) {
    this.#notice = new Notice(doing.toLowerCase());
    this.#bar.ariaLabel = doing;
  }

  begin() {
    this.end();
    this.#bar.removeAttribute("value");
    this.#timer = setTimeout(() => {
      const action = { name: "Cancel", run: () => this.#cancel() };
      this.#notice.show({ tone: "news", lines: [`${this.doing}…`], action, stays: true });
      this.#notice.element.firstElementChild?.append(this.#bar);
    }, QUIET_MS);
  }

  readonly advance = (fraction: number) => {
    this.#bar.value = fraction;
  };

  end() {
    clearTimeout(this.#timer);
    this.#notice.show(undefined);
  }

  #cancel() {
    this.work.cancel();
    const lines = [`${this.doing} was cancelled.`];
    const action = { name: "Start again", run: this.work.restart };
    this.#notice.show({ tone: "news", lines, action, stays: true });
    this.#notice.element.querySelector("button")?.focus();
  }
}
