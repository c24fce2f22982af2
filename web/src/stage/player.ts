// Plays, steps and scrubs the picture that is open. Frames are painted as they are needed.
//
// It plays once, and never faster than the file, so it cannot flash where the file would not.

import { find, paint } from "../dom";
import { failureOf, type Job } from "../engine";
import type { Failure, Frame, Picture } from "../protocol";

/** During a long frame, a step or a pause is noticed within this time. */
const LONGEST_NAP_MS = 50;

export class Player {
  readonly #canvas = find("canvas", HTMLCanvasElement);
  readonly #controls = find("player", HTMLElement);
  readonly #toggle = find("play", HTMLButtonElement);
  readonly #scrubber = find("scrubber", HTMLInputElement);
  readonly #position = find("position", HTMLElement);

  #job: Job | undefined;
  #frames = 0;
  /** The frame that is on show, or on its way. */
  #wanted = 0;
  #shown: { index: number; until: number } | undefined;
  #fetching = false;
  #playing = false;
  /** Once the user has paused, nothing starts by itself until they play again. */
  #held = matchMedia("(prefers-reduced-motion: reduce)").matches;

  constructor(private readonly onFailure: (failure: Failure) => void) {
    this.#toggle.onclick = () => (this.#playing ? this.hold(this.#wanted) : this.#resume());
    this.#scrubber.oninput = () => this.hold(this.#scrubber.valueAsNumber);
    find("back", HTMLButtonElement).onclick = () => this.hold(this.#wanted - 1);
    find("forward", HTMLButtonElement).onclick = () => this.hold(this.#wanted + 1);
  }

  /** Shows a picture, at the same frame as the last if that was paused and as long. */
  async open(job: Job, picture: Picture) {
    const index = this.#held && picture.frames === this.#frames ? this.#wanted : 0;
    const frame = await job("frame", { index });
    this.#job = job;
    this.#frames = picture.frames;
    this.#wanted = index;
    this.#scrubber.max = String(picture.frames - 1);
    this.#canvas.ariaLabel = picture.alt;
    this.#show(index, frame);
    this.#setPlaying(!this.#held && !picture.strobes);
    this.#run();
  }

  /** Lets go of the picture, whose last frame stays on show. */
  close() {
    this.#job = undefined;
    this.#setPlaying(false);
  }

  set visible(visible: boolean) {
    this.#canvas.hidden = !visible;
    this.#controls.hidden = !visible;
  }

  /** Pauses at a frame. */
  hold(index: number) {
    this.#held = true;
    this.#setPlaying(false);
    this.#wanted = Math.max(0, Math.min(index, this.#frames - 1));
    this.#run();
  }

  #resume() {
    if (!this.#job) return;
    this.#held = matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (this.#wanted === this.#frames - 1) this.#wanted = 0;
    this.#setPlaying(true);
    this.#run();
  }

  /** Fetches frames, one at a time, until the wanted one is on show and nothing plays. */
  async #run() {
    if (this.#fetching) return;
    this.#fetching = true;
    while (this.#job && (this.#playing || this.#wanted !== this.#shown?.index)) {
      const job = this.#job;
      try {
        await (this.#wanted === this.#shown?.index ? this.#advance(job) : this.#seek(job));
      } catch (error) {
        const failure = failureOf(error);
        if (job === this.#job) this.close();
        if (failure) this.onFailure(failure);
      }
    }
    this.#fetching = false;
  }

  async #seek(job: Job) {
    const index = this.#wanted;
    const frame = await job("frame", { index });
    if (job === this.#job) this.#show(index, frame);
  }

  async #advance(job: Job) {
    const index = this.#wanted + 1;
    if (index === this.#frames) return this.#setPlaying(false);
    const frame = await job("frame", { index });
    const stillPlays = () => this.#playing && job === this.#job && this.#wanted === index - 1;
    const remaining = () => (this.#shown?.until ?? 0) - performance.now();
    while (stillPlays() && remaining() > 0) {
      await new Promise((wake) => setTimeout(wake, Math.min(remaining(), LONGEST_NAP_MS)));
    }
    if (!stillPlays()) return;
    this.#wanted = index;
    this.#show(index, frame);
  }

  #show(index: number, frame: Frame) {
    paint(this.#canvas, frame);
    this.#shown = { index, until: performance.now() + frame.delayMs };
    this.#scrubber.valueAsNumber = this.#wanted;
    const position = frame.label ?? `Frame ${index + 1} of ${this.#frames}`;
    this.#scrubber.ariaValueText = position;
    this.#position.textContent = position;
  }

  #setPlaying(playing: boolean) {
    this.#playing = playing;
    this.#toggle.ariaLabel = playing ? "Pause" : "Play";
    this.#position.ariaLive = playing ? "off" : "polite";
  }
}
