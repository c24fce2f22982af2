// Shows a picture's warnings and refusals in the tray, with a button that fixes each where possible.

import { FALLBACK_FONT } from "../open";
import type { Failure, Picture } from "../protocol";
import type { Store } from "../state/store";
import { type Message, Notice } from "../tray";
import { quoted, sentence } from "../words";

export class Problems {
  readonly #warnings = new Notice("warnings");
  readonly #mismatch = new Notice("mismatch");
  readonly #refusal = new Notice("refusal");

  constructor(
    private readonly store: Store,
    private readonly redraw: () => void,
  ) {}

  /** `isInView` says that the failure is already shown beside the focused field. */
  show(picture: Picture | undefined, failure: Failure | undefined, isInView: boolean) {
    const lines = picture?.warnings.map((warning) => sentence(warning, this.store.kind)) ?? [];
    this.#warnings.show(lines.length > 0 ? { tone: "warning", lines } : undefined);
    this.#mismatch.show(this.#mismatchMessage(failure));
    this.#refusal.show(failure && !isInView ? this.#refusalMessage(failure) : undefined);
  }

  #mismatchMessage(failure: Failure | undefined): Message | undefined {
    const { store } = this;
    const lines = [];
    // A link from an early release has no checksum, but a missing branch shows the mismatch.
    const isUnfit = store.isLink && failure?.setting === "from";
    if (store.isLinkForAnotherInput || (isUnfit && !store.isBorrowed)) {
      const shown = store.isExample ? "the example" : "yours";
      lines.push(`This link was made for another input, which it does not hold. This is ${shown}.`);
    }
    const { leftOut } = store;
    if (leftOut.length === 0) return lines.length > 0 ? { tone: "news", lines } : undefined;
    lines.push(`Left out, as chosen for another input: ${leftOut.map(quoted).join(", ")}.`);
    return { tone: "news", lines, action: { name: "Use anyway", run: () => store.keepLeftOut() } };
  }

  #refusalMessage({ message, setting, command }: Failure): Message {
    const { store } = this;
    const lines = [sentence(message, store.kind) + (command ? " Run this instead:" : "")];
    let action = { name: "Reset options", run: () => store.reset() };
    if (setting !== null && setting in store.figure.settings) {
      action = { name: `Clear ${quoted(setting)}`, run: () => store.set(setting, null) };
    } else if (setting === FALLBACK_FONT) {
      action = { name: "Try again", run: this.redraw };
    }
    return { tone: "error", lines, code: command, action };
  }
}
