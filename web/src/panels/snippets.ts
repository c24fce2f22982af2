// The current picture's caption, alt text, Markdown, command and links, each with a copy button.

import { find, save } from "../dom";
import type { Shown } from "../stage/preview";
import { formatLink } from "../state/address";
import { checksum } from "../state/inputs";
import type { Store } from "../state/store";

const COPIED_MS = 1500;
const TEXTS = ["caption", "alt", "markdown", "command"] as const;

export class Snippets {
  readonly #saveInput = find("save-input", HTMLButtonElement);

  constructor(
    private readonly store: Store,
    private readonly settled: () => Promise<Shown | undefined>,
  ) {
    for (const name of TEXTS) this.#copies(name, ({ picture }) => picture[name]);
    this.#copies("link", (shown) => link(shown, false));
    this.#copies("link-with-input", (shown) => link(shown, true));
    this.#saveInput.onclick = () => {
      save(new Blob([store.input.text], { type: "text/plain" }), store.inputName ?? "input.txt");
    };
  }

  show(shown: Shown | undefined) {
    find("snippets", HTMLElement).hidden = !shown;
    for (const name of TEXTS) {
      const text = find(name, HTMLElement);
      text.textContent = shown?.picture[name] ?? "";
      text.parentElement?.toggleAttribute("hidden", text.textContent === "");
    }
    const { inputName, input } = this.store;
    this.#saveInput.hidden = inputName === null || input.fileName !== null;
    this.#saveInput.textContent = `Save your input as ${inputName}`;
  }

  #copies(name: string, text: (shown: Shown) => string) {
    const button = find(`copy-${name}`, HTMLButtonElement);
    const status = find("copied", HTMLElement);
    button.onclick = async () => {
      // Safari lets a page write only during the click, so it is given a promise of the text.
      const promised = this.settled().then((shown) =>
        shown ? new Blob([text(shown)], { type: "text/plain" }) : Promise.reject(),
      );
      try {
        await navigator.clipboard.write([new ClipboardItem({ "text/plain": promised })]);
        button.dataset.result = "Copied";
      } catch {
        // A page that is served without HTTPS has no clipboard.
        button.dataset.result = "Cannot copy";
      }
      status.textContent = button.dataset.result;
      setTimeout(() => {
        delete button.dataset.result;
        status.textContent = "";
      }, COPIED_MS);
    };
  }
}

function link({ request: { kind, format, settings, text } }: Shown, withInput: boolean): string {
  const input = withInput ? { input: text } : { inputId: checksum(text) };
  return new URL(formatLink({ kind, format, settings, ...input }), location.href).href;
}
