// The texts that go with a figure, each with a button that copies it: command, alt text, Markdown, link.

import { writeAddress } from "../address";
import { find, save } from "../dom";
import type { Picture } from "../protocol";
import type { State } from "../state";

const COPIED_MS = 1500;

export class Snippets {
  readonly #command = find("command", HTMLElement);
  readonly #alt = find("alt", HTMLElement);
  readonly #markdown = find("markdown", HTMLElement);
  readonly #saveInput = find("save-input", HTMLButtonElement);
  readonly #sharesInput = find("share-input", HTMLInputElement);

  constructor(private readonly state: State) {
    for (const source of [this.#command, this.#alt, this.#markdown]) {
      copies(`copy-${source.id}`, () => source.textContent);
    }
    copies("copy-link", () => {
      writeAddress(state);
      return location.href;
    });
    this.#sharesInput.onchange = () => {
      state.sharesInput = this.#sharesInput.checked;
      writeAddress(state);
    };
    this.#saveInput.onclick = () => {
      save(new Blob([state.input.text], { type: "text/plain" }), state.inputName ?? "input.txt");
    };
  }

  show(command: string, picture: Picture | undefined) {
    const { inputName, input, sharesInput } = this.state;
    fill(this.#command, command);
    fill(this.#alt, picture?.alt ?? "");
    fill(this.#markdown, picture?.markdown ?? "");
    this.#saveInput.hidden = !command || inputName === null || input.fileName !== null;
    this.#saveInput.textContent = `Save your input as ${inputName}`;
    this.#sharesInput.checked = sharesInput;
  }
}

function fill(element: HTMLElement, text: string) {
  element.textContent = text;
  find(`copy-${element.id}`, HTMLButtonElement).disabled = text === "";
}

function copies(id: string, text: () => string) {
  const button = find(id, HTMLButtonElement);
  const status = find("copied", HTMLElement);
  const usual = button.textContent;
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(text());
      button.textContent = "Copied";
    } catch {
      // A page that is served without HTTPS has no clipboard.
      button.textContent = "Cannot copy";
    }
    status.textContent = button.textContent;
    setTimeout(() => {
      button.textContent = usual;
      status.textContent = "";
    }, COPIED_MS);
  };
}
