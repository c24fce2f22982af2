// Writes the file of the picture on show, in a worker of its own so that the preview plays on.

import { Choice, worded } from "../choice";
import { find, save } from "../dom";
import { type Engine, failureOf } from "../engine";
import { open } from "../open";
import type { Offer } from "../protocol";
import type { Shown } from "../stage/preview";
import type { Store } from "../state/store";
import { Activity, Notice } from "../tray";
import { formatName, quoted, sentence } from "../words";

export class Download {
  readonly #button = find("download", HTMLButtonElement);
  readonly #formats: Choice;
  readonly #result = new Notice("download-result");
  readonly #activity = new Activity("Writing", {
    cancel: () => this.#stop(),
    restart: () => this.#download(),
  });
  #isWriting = false;

  constructor(
    private readonly store: Store,
    private readonly engine: Engine,
    private readonly settled: () => Promise<Shown | undefined>,
  ) {
    this.#formats = new Choice(find("formats", HTMLElement), (name) => store.chooseFormat(name));
    this.#button.onclick = () => this.#download();
  }

  showFormats({ formats }: Offer) {
    const inOrder = Object.keys(this.store.kind.formats).filter((name) => formats.includes(name));
    this.#formats.show(worded(inOrder, formatName), formats[0]);
    this.#result.show(undefined);
    if (!this.#isWriting) this.#activity.end();
  }

  show(shown: Shown | undefined) {
    this.#button.disabled = !shown;
    this.#button.textContent = `Download ${formatName(shown?.request.format ?? "")}`;
  }

  async #download() {
    const shown = await this.settled();
    if (!shown) return;
    const { request, picture, omitted } = shown;
    const job = this.engine.begin();
    this.#isWriting = true;
    this.#result.show(undefined);
    this.#activity.begin();
    try {
      await open(job, request);
      const { bytes, warnings } = await job("write", {}, this.#activity.advance);
      save(new Blob([bytes], { type: picture.mediaType }), picture.fileName);
      const added = warnings.filter((warning) => !picture.warnings.includes(warning));
      const lines = added.map((warning) => sentence(warning, this.store.kind));
      const lacking = omitted.length > 0 ? `, without ${omitted.map(quoted).join(", ")}` : "";
      lines.unshift(`Saved ${picture.fileName}, ${fileSize(bytes.byteLength)}${lacking}.`);
      this.#result.show({ tone: added.length > 0 || lacking ? "warning" : "news", lines });
    } catch (error) {
      const failure = failureOf(error);
      if (!failure) return;
      const lines = [`${sentence(failure.message, this.store.kind)} Run this instead:`];
      this.#result.show({ tone: "error", lines, code: picture.command });
    }
    this.#stop();
    this.#activity.end();
  }

  #stop() {
    this.#isWriting = false;
    this.engine.cancel();
  }
}

function fileSize(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}
