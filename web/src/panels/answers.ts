// The answers to both parts. Part 1 is shown without waiting for part 2.

import { find } from "../dom";
import { type Engine, failureOf } from "../engine";
import type { Part } from "../protocol";
import { Activity } from "../tray";

export class Answers {
  #text = "";
  readonly #activity = new Activity("Solving", {
    cancel: () => this.engine.cancel(),
    restart: () => this.solve(this.#text),
  });

  constructor(
    private readonly engine: Engine,
    private readonly onPart2: (answer: { text: string; value: string }) => void,
  ) {}

  async solve(text: string) {
    this.clear();
    this.#text = text;
    const job = this.engine.begin();
    this.#activity.begin();
    for (const part of [1, 2]) {
      try {
        const answer = await job("solve", { text, part });
        show(part, answer);
        if (part === 2) this.onPart2({ text, value: answer.value });
      } catch (error) {
        const failure = failureOf(error);
        if (!failure) return;
        show(part, { value: "–", note: failure.message });
      }
    }
    this.#activity.end();
  }

  clear() {
    this.engine.cancel();
    this.#activity.end();
    for (const part of [1, 2]) show(part, { value: "–", note: "" });
  }
}

function show(part: number, { value, note }: Part) {
  find(`part${part}`, HTMLElement).textContent = value;
  find(`part${part}-note`, HTMLElement).textContent = note;
}
