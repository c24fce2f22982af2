// Writes the figure's file, in a worker of its own so that the preview plays on.

import { Activity } from "../activity";
import { Choice } from "../choice";
import { find, make, save } from "../dom";
import { type Engine, failureOf } from "../engine";
import type { State } from "../state";

const FORMAT_NAMES: Record<string, string> = { webp: "WebP" };

export class Download {
  readonly #button = find("download", HTMLButtonElement);
  readonly #result = find("download-result", HTMLElement);
  readonly #formats: Choice;
  readonly #activity = new Activity("writing", "Writing", () => {
    this.engine.cancel();
    this.#say("Cancelled.");
    this.#button.focus();
  });

  constructor(
    private readonly state: State,
    private readonly engine: Engine,
    onChange: () => void,
  ) {
    this.#formats = new Choice("formats", (name) => {
      state.figure.chooseFormat(name);
      onChange();
    });
    this.#button.onclick = () => this.#download();
  }

  show() {
    const { kind, format } = this.state.figure;
    const formats = kind.formats.map(({ name }) => ({ value: name, content: [formatName(name)] }));
    this.#formats.show(formats, format.name);
    this.#button.textContent = `Download ${formatName(format.name)}`;
    this.#say("");
  }

  set enabled(enabled: boolean) {
    this.#button.disabled = !enabled;
  }

  async #download() {
    const job = this.engine.begin();
    const request = this.state.request();
    this.#say("");
    this.#activity.begin();
    let command = "";
    try {
      ({ command } = await job("command", request));
      const picture = await job("open", request);
      const { bytes, warnings } = await job("write", {}, this.#activity.advance);
      save(new Blob([bytes], { type: picture.mediaType }), picture.fileName);
      this.#say(`Saved ${picture.fileName}, ${fileSize(bytes.byteLength)}.`);
      for (const warning of warnings.filter((warning) => !picture.warnings.includes(warning))) {
        this.#result.append(make("p", { className: "warning" }, `warning: ${warning}`));
      }
    } catch (error) {
      const failure = failureOf(error);
      if (!failure) return;
      const instead = failure.tooLarge ? `; run this instead: ${command}` : "";
      this.#say(`error: ${failure.message}${instead}`, "error");
    }
    this.#activity.end();
  }

  #say(words: string, className = "note") {
    this.#result.className = className;
    this.#result.textContent = words;
  }
}

function formatName(name: string): string {
  return FORMAT_NAMES[name] ?? name.toUpperCase();
}

function fileSize(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}
