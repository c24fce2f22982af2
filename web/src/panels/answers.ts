// The answers to both parts.

import { Activity } from "../activity";
import { find } from "../dom";
import { type Engine, failureOf } from "../engine";
import type { Part } from "../protocol";

/** The characters that fit in half a phone's width. */
const SHORT = 12;

export class Answers {
  readonly #list = find("answers", HTMLElement);
  readonly #activity = new Activity("solving", "Solving", () => this.clear());
  /** The answer to part 2 that is on show. */
  part2: Part | undefined;

  constructor(private readonly engine: Engine) {}

  async solve(text: string) {
    this.#list.ariaBusy = "true";
    this.#activity.begin();
    try {
      const { parts } = await this.engine.begin()("solve", { text });
      this.#show(parts);
    } catch (error) {
      const failure = failureOf(error);
      if (failure) this.#show([{ value: "–", note: failure.message }]);
    }
  }

  clear() {
    this.engine.cancel();
    this.#show([]);
  }

  #show(parts: Part[]) {
    this.#activity.end();
    this.#list.ariaBusy = "false";
    this.#list.className = parts.some(({ value }) => value.length > SHORT) ? "long" : "";
    this.part2 = parts[1];
    for (const number of [1, 2]) {
      const part = parts[number - 1];
      find(`part${number}`, HTMLElement).textContent = part?.value ?? "–";
      find(`part${number}-note`, HTMLElement).textContent = part?.note ?? "";
    }
  }
}
