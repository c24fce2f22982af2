// Draws the figure. A still or a live figure is shown from the same bytes that Download saves.
//
// The next picture is drawn in a spare worker, so the last good one plays on until it is replaced.

import { find } from "../dom";
import { type Engine, failureOf, type Job } from "../engine";
import { open } from "../open";
import type { Failure, Frame, Picture, PictureRequest } from "../protocol";
import { without } from "../state/figure";
import { Activity } from "../tray";
import { Player } from "./player";

export interface Shown {
  request: PictureRequest;
  picture: Picture;
  /** The `id` of the input that it shows. */
  inputId: string;
  /** The settings that were refused, and that it was drawn without. */
  omitted: string[];
}

export class Preview {
  readonly player: Player;
  shown: Shown | undefined;
  readonly #stage = find("stage", HTMLElement);
  readonly #sheet = find("sheet", HTMLElement);
  readonly #still = find("still", HTMLImageElement);
  readonly #live = find("live", HTMLIFrameElement);
  readonly #fit = find("fit", HTMLButtonElement);
  readonly #drawing: Activity;
  readonly #seeking = new Activity("Seeking", {
    cancel: () => this.engines[0].cancel(),
    restart: () => this.player.seekAgain(),
  });
  /** The job in which the picture on show is open, unless that has been cancelled. */
  #job: Job | undefined;

  /** The first of `engines` holds the picture on show, and the second is the spare. */
  constructor(
    private readonly engines: [Engine, Engine],
    redraw: () => void,
    onFrame: (index: number) => void,
  ) {
    this.player = new Player((index) => this.#frame(index), onFrame);
    this.#drawing = new Activity("Drawing", {
      cancel: () => this.#stop("cancelled"),
      restart: redraw,
    });
    this.#fit.onclick = () => this.#enlarge(!this.#stage.classList.contains("actual"));
  }

  /** Marks a redraw as pending. The old picture is dimmed unless it `isCurrent` for this input. */
  wait(isCurrent: boolean) {
    this.#stop("drawing");
    this.#stage.classList.toggle("stale", !isCurrent);
  }

  /** No picture will follow, since the input cannot be read. */
  suspend() {
    this.#stop("unread");
    this.player.pause();
  }

  /**
   * Returns why the request was refused, if it was. The picture is then drawn without the settings at
   * fault, so that all other choices still apply. Throws `Cancelled` if it is cancelled.
   */
  async draw(asked: PictureRequest, inputId: string) {
    const job = this.engines[1].begin();
    this.#drawing.begin();
    let firstFailure: Failure | undefined;
    let untried = [[]] as string[][];
    for (let omitted = untried.shift(); omitted; omitted = untried.shift()) {
      const settings = without(asked.settings, omitted);
      const fonts = omitted.includes("font") ? [] : asked.fonts;
      try {
        await this.#open(job, { request: { ...asked, settings, fonts }, inputId, omitted });
        break;
      } catch (error) {
        const failure = failureOf(error);
        if (!failure) throw error;
        const names = [...Object.keys(settings), ...(fonts.length > 0 ? ["font"] : [])];
        if (!firstFailure) untried = suspects(names);
        firstFailure ??= failure;
        const { setting } = failure;
        if (setting && setting !== "no-answer" && names.includes(setting)) {
          untried.unshift([...omitted, setting]);
        }
      }
    }
    this.#stop(firstFailure ? "refused" : "ready");
    return firstFailure;
  }

  #stop(state: string) {
    this.engines[1].cancel();
    this.#drawing.end();
    this.#stage.dataset.state = state;
  }

  async #open(job: Job, asked: Omit<Shown, "picture">) {
    const { request } = asked;
    const picture = await open(job, request);
    const { motion, width, height, points } = picture;
    if (motion === "moving") {
      const index = this.player.startOf(picture, request.kind !== "animate");
      const frame = await job("frame", { index }, this.#drawing.advance);
      this.player.open(picture, index, frame);
    } else {
      const { bytes } = await job("write", {}, this.#drawing.advance);
      this.player.close();
      if (motion === "live") this.#showLive(bytes);
      else this.#showStill(bytes, picture);
    }
    // Fitted to a phone's height, a tall figure would be too small to read.
    if (request.kind !== this.shown?.request.kind || motion !== this.shown.picture.motion) {
      const isTall = request.kind !== "animate" && motion !== "live";
      this.#enlarge(isTall && request.settings.preset === "phone" && innerWidth <= 600);
    }
    this.engines.reverse();
    this.#job = job;
    this.#seeking.end();
    this.shown = { ...asked, picture };

    this.#stage.classList.remove("stale");
    this.#stage.dataset.motion = motion;
    this.#stage.dataset.preset = request.settings.preset ?? "";
    this.#sheet.style.setProperty("--width", `${points}px`);
    this.#sheet.style.setProperty("--aspect", String(width / height));
    this.#sheet.classList.toggle("transparent", request.settings.transparent === "true");
    find("facts", HTMLElement).textContent = motion === "live" ? "" : `${width} × ${height}`;
    this.player.start();
  }

  #enlarge(isEnlarged: boolean) {
    this.#stage.classList.toggle("actual", isEnlarged);
    this.#fit.textContent = isEnlarged ? "Fit" : "Enlarge";
  }

  #showStill(bytes: ArrayBuffer, { mediaType, alt }: Picture) {
    URL.revokeObjectURL(this.#still.src);
    this.#still.src = URL.createObjectURL(new Blob([bytes], { type: mediaType }));
    this.#still.alt = alt;
  }

  /** A live figure has a script, so it runs in a sandbox. Replacing the iframe adds no history entry. */
  #showLive(bytes: ArrayBuffer) {
    const frame = this.#live.cloneNode() as HTMLIFrameElement;
    frame.src = "live.html";
    frame.onload = () => frame.contentWindow?.postMessage(new TextDecoder().decode(bytes), "*");
    find("live", HTMLIFrameElement).replaceWith(frame);
  }

  async #frame(index: number): Promise<Frame | undefined> {
    const { shown } = this;
    if (!shown) return undefined;
    this.#seeking.begin();
    try {
      if (!this.#job) {
        this.#job = this.engines[0].begin();
        await open(this.#job, shown.request);
      }
      const frame = await this.#job("frame", { index }, this.#seeking.advance);
      this.#seeking.end();
      return frame;
    } catch (error) {
      if (failureOf(error)) this.#seeking.end();
      if (shown === this.shown) this.#job = undefined;
      return undefined;
    }
  }
}

/**
 * The sets of settings to try leaving out, when a refusal blames none: each alone from the newest, and
 * then all. "No answer" is never left out, since the picture would reveal it.
 */
function suspects(names: string[]): string[][] {
  const all = names.filter((name) => name !== "no-answer").reverse();
  const options = all.filter((name) => name !== "preset" && name !== "theme");
  return [...options.map((name) => [name]), options, all].filter((set) => set.length > 0);
}
