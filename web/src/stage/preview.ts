// Draws the figure. A still or a live figure is its very file.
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
  /** The `id` of the input that it is of. */
  inputId: string;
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

  /** Something has changed, and a picture will follow. `isCurrent` is false if this one is dimmed. */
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
   * Returns why the request was refused, if it was. Then the last picture stays, or else one is drawn
   * without the settings at fault. Throws `Cancelled` if it is.
   */
  async draw(asked: PictureRequest, inputId: string, mayKeepLast: boolean) {
    const job = this.engines[1].begin();
    this.#drawing.begin();
    let firstFailure: Failure | undefined;
    let request: PictureRequest | undefined = asked;
    while (request) {
      try {
        await this.#open(job, request, inputId);
        break;
      } catch (error) {
        const failure = failureOf(error);
        if (!failure) throw error;
        firstFailure ??= failure;
        request = mayKeepLast ? undefined : simpler(request, failure.setting);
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

  async #open(job: Job, request: PictureRequest, inputId: string) {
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
    // Fitted to a phone's height, a tall still would be too small to read.
    if (request.kind !== this.shown?.request.kind || motion !== this.shown.picture.motion) {
      this.#enlarge(motion === "still" && request.settings.preset === "phone" && innerWidth <= 600);
    }
    this.engines.reverse();
    this.#job = job;
    this.#seeking.end();
    this.shown = { request, picture, inputId };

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

  /** It has a script of its own, so it runs in a sandbox. A fresh frame adds nothing to the history. */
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

/** The request without the setting at fault, or else without nearly any, unless it has none left. */
function simpler(request: PictureRequest, blamed: string | null): PictureRequest | undefined {
  const { settings, fonts } = request;
  if (blamed === "font" && fonts.length > 0) return { ...request, fonts: [] };
  const names = Object.keys(settings);
  const suspects = names.filter((name) => name !== "preset" && name !== "theme");
  const dropped = [names.filter((name) => name === blamed), suspects, names].find((set) => set[0]);
  return dropped && { ...request, settings: without(settings, dropped) };
}
