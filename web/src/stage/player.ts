// Plays, steps and scrubs the picture on show. Frames are painted as they are needed.
//
// It plays once, and never faster than the file, so it cannot flash where the file would not.

import { find, paint } from "../dom";
import type { Frame, Picture } from "../protocol";

/** During a long frame, a step or a pause is noticed within this time. */
const LONGEST_NAP_MS = 50;

export class Player {
  readonly #canvas = find("canvas", HTMLCanvasElement);
  readonly #toggle = find("play", HTMLButtonElement);
  readonly #scrubber = find("scrubber", HTMLInputElement);
  readonly #position = find("position", HTMLElement);

  #picture: Picture | undefined;
  /** The frame that is shown or being fetched. */
  #wanted = 0;
  /** The frame that was wanted when seeking was cancelled. */
  #givenUp = 0;
  #shown = { index: 0, until: 0 };
  #fetching = false;
  #playing = false;
  /** Once the user has paused, nothing starts by itself until they play again. */
  #held = false;

  /** `fetchFrame` resolves to `undefined` if it was cancelled. */
  constructor(
    private readonly fetchFrame: (index: number) => Promise<Frame | undefined>,
    private readonly onFrame: (index: number) => void,
  ) {
    this.#toggle.onclick = () => (this.#playing ? this.hold(this.#wanted) : this.#resume());
    this.#scrubber.oninput = () => this.hold(this.#scrubber.valueAsNumber);
    find("back", HTMLButtonElement).onclick = () => this.hold(this.#wanted - 1);
    find("forward", HTMLButtonElement).onclick = () => this.hold(this.#wanted + 1);
  }

  /** The frame to open a picture at. It keeps the position of a paused picture of the same length. */
  startOf(picture: Picture, opensFinished: boolean): number {
    if (this.#held && picture.frames === this.#picture?.frames) return this.#wanted;
    return opensFinished && !this.#mayPlay(picture) ? picture.frames - 1 : 0;
  }

  open(picture: Picture, index: number, frame: Frame) {
    this.#picture = picture;
    this.#wanted = index;
    this.#scrubber.max = String(picture.frames - 1);
    this.#canvas.ariaLabel = picture.alt;
    this.#show(index, frame);
  }

  /** Autoplays, unless the picture may flash, motion is reduced or the user has paused. */
  start() {
    this.#setPlaying(this.#picture !== undefined && this.#mayPlay(this.#picture));
  }

  close() {
    this.#picture = undefined;
    this.onFrame(Number.POSITIVE_INFINITY);
  }

  pause() {
    this.#setPlaying(false);
  }

  /** Pauses at a frame. */
  hold(index: number) {
    this.#held = true;
    this.#wanted = Math.max(0, Math.min(index, this.#last));
    this.#setPlaying(false);
  }

  seekAgain() {
    this.hold(this.#givenUp);
  }

  #mayPlay({ mayAutoplay }: Picture): boolean {
    return mayAutoplay && !this.#held && !matchMedia("(prefers-reduced-motion: reduce)").matches;
  }

  get #last(): number {
    return (this.#picture?.frames ?? 1) - 1;
  }

  #resume() {
    this.#held = false;
    if (this.#wanted === this.#last) this.#wanted = 0;
    this.#setPlaying(true);
  }

  /** Fetches frames, one at a time, until the wanted one is on show and nothing plays. */
  async #run() {
    if (this.#fetching) return;
    this.#fetching = true;
    while (this.#picture && (this.#playing || this.#wanted !== this.#shown.index)) {
      if (this.#wanted !== this.#shown.index) await this.#goTo(this.#wanted, false);
      else if (this.#wanted < this.#last) await this.#goTo(this.#wanted + 1, true);
      else this.pause();
    }
    this.#fetching = false;
  }

  async #goTo(index: number, isPlayed: boolean) {
    const picture = this.#picture;
    const frame = await this.fetchFrame(index);
    const stillPlays = () =>
      this.#playing && picture === this.#picture && this.#wanted === index - 1;
    const remaining = () => this.#shown.until - performance.now();
    while (frame && isPlayed && stillPlays() && remaining() > 0) {
      await new Promise((wake) => setTimeout(wake, Math.min(remaining(), LONGEST_NAP_MS)));
    }
    if (picture !== this.#picture) return;
    if (!frame) {
      this.#givenUp = this.#wanted;
      this.#scrubber.valueAsNumber = this.#shown.index;
      return this.hold(this.#shown.index);
    }
    if (isPlayed && !stillPlays()) return;
    if (isPlayed) this.#wanted = index;
    this.#show(index, frame);
  }

  #show(index: number, frame: Frame) {
    paint(this.#canvas, frame);
    this.#shown = { index, until: performance.now() + frame.delayMs };
    this.#scrubber.valueAsNumber = this.#wanted;
    const position = frame.label ?? `Frame ${index + 1} of ${this.#last + 1}`;
    this.#scrubber.ariaValueText = position;
    this.#position.textContent = position;
    this.onFrame(index);
  }

  #setPlaying(playing: boolean) {
    this.#playing = playing;
    this.#toggle.ariaLabel = playing ? "Pause" : "Play";
    this.#position.ariaLive = playing ? "off" : "polite";
    this.#run();
  }
}
