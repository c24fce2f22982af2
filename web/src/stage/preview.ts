// Draws the figure on show, or says why it cannot be drawn. A still is its very file.

import { Activity } from "../activity";
import { find, make } from "../dom";
import { type Engine, failureOf, type Job } from "../engine";
import type { Failure, Picture, PictureRequest } from "../protocol";
import { Player } from "./player";

/** What became of a request. A picture that is refused may still have a command. */
export interface Outcome {
  command: string;
  picture?: Picture;
  failure?: Failure;
}

export class Preview {
  readonly player = new Player((failure) => this.#showFailure(failure, ""));
  readonly #stage = find("stage", HTMLElement);
  readonly #sheet = find("sheet", HTMLElement);
  readonly #still = find("still", HTMLImageElement);
  readonly #facts = find("facts", HTMLElement);
  readonly #problems = find("problems", HTMLElement);
  readonly #activity = new Activity("drawing", "Drawing", () => this.#showCancelled());

  constructor(
    private readonly engine: Engine,
    private readonly redraw: () => void,
  ) {}

  /** Returns nothing if a later request cancelled this one. */
  async draw(request: PictureRequest): Promise<Outcome | undefined> {
    this.player.close();
    const job = this.engine.begin();
    this.#stage.dataset.state = "drawing";
    this.#activity.begin();
    let command = "";
    try {
      ({ command } = await job("command", request));
      const picture = await job("open", request);
      await (picture.frames > 1 ? this.player.open(job, picture) : this.#openStill(job, picture));
      this.#showPicture(picture, request);
      return { command, picture };
    } catch (error) {
      const failure = failureOf(error);
      if (!failure) return this.#stage.dataset.state === "cancelled" ? { command } : undefined;
      this.#showFailure(failure, command);
      return { command: failure.tooLarge ? command : "", failure };
    }
  }

  /** Stops all work, and dims the last picture. `notices` say why. */
  suspend(...notices: HTMLElement[]) {
    this.player.close();
    this.engine.cancel();
    this.#activity.end();
    this.#stage.dataset.state = "stale";
    this.#stage.inert = true;
    this.#facts.textContent = "";
    this.#problems.replaceChildren(...notices);
  }

  async #openStill(job: Job, { mediaType, alt }: Picture) {
    const { bytes } = await job("write", {});
    URL.revokeObjectURL(this.#still.src);
    this.#still.src = URL.createObjectURL(new Blob([bytes], { type: mediaType }));
    this.#still.alt = alt;
  }

  #showPicture({ width, height, frames, warnings }: Picture, { settings }: PictureRequest) {
    this.#activity.end();
    this.#stage.dataset.state = "ready";
    this.#stage.dataset.preset = settings.preset ?? "";
    this.#stage.inert = false;
    this.#sheet.style.width = `${width}px`;
    this.#sheet.style.aspectRatio = `${width} / ${height}`;
    this.#sheet.classList.toggle("transparent", settings.transparent === "true");
    this.#still.hidden = frames > 1;
    this.player.visible = frames > 1;
    this.#facts.textContent = `${width} × ${height}${frames > 1 ? `, ${frames} frames` : ""}`;
    this.#problems.replaceChildren(
      ...warnings.map((warning) => make("p", { className: "warning" }, `warning: ${warning}`)),
    );
  }

  #showFailure({ message, tooLarge }: Failure, command: string) {
    const notice = make("p", { className: "error" }, `error: ${message}`);
    if (tooLarge && command) notice.append("; run this instead: ", make("code", {}, command));
    this.suspend(notice);
  }

  #showCancelled() {
    const again = make("button", { type: "button", onclick: this.redraw }, "Draw it again");
    this.suspend(make("p", { className: "cancelled" }, "Cancelled. ", again));
    this.#stage.dataset.state = "cancelled";
    again.focus();
  }
}
