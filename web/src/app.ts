// Updates the page whenever the store changes: reads the input, then solves and draws it.

import { Engine, failureOf, type Job, type Library } from "./engine";
import { Answers } from "./panels/answers";
import { Download } from "./panels/download";
import { Gallery } from "./panels/gallery";
import { InputPanel } from "./panels/input";
import { Options } from "./panels/options";
import { Problems } from "./panels/problems";
import { Snippets } from "./panels/snippets";
import type { Failure } from "./protocol";
import { Explorer } from "./stage/explorer";
import { Preview } from "./stage/preview";
import { Toolbar } from "./stage/toolbar";
import type { Store } from "./state/store";

const TYPING_PAUSE_MS = 250;

export class App {
  readonly #input: InputPanel;
  readonly #answers: Answers;
  readonly #gallery: Gallery;
  readonly #toolbar: Toolbar;
  readonly #preview: Preview;
  readonly #explorer: Explorer;
  readonly #options: Options;
  readonly #problems: Problems;
  readonly #download: Download;
  readonly #snippets: Snippets;
  /** The text whose answers are shown. */
  #solved: string | undefined;
  /** The latest update. It resolves when its picture is drawn or refused. */
  #updating = Promise.resolve();

  /** `planner` does only quick work. Each slow task has its own worker, so it can be cancelled alone. */
  constructor(
    private readonly store: Store,
    private readonly planner: Engine,
    library: Library,
  ) {
    const engine = () => new Engine(library);
    const redraw = () => this.#follow(false);
    this.#input = new InputPanel(store);
    this.#answers = new Answers(engine(), (part2) => this.#explorer.hear(part2));
    this.#gallery = new Gallery(store, engine());
    this.#toolbar = new Toolbar(store);
    this.#explorer = new Explorer(store, engine(), () => this.#preview.player.hold(0));
    this.#preview = new Preview([engine(), engine()], redraw, this.#explorer.showFrame);
    this.#options = new Options(store);
    this.#problems = new Problems(store, redraw);
    this.#download = new Download(store, engine(), () => this.#settled());
    this.#snippets = new Snippets(store, () => this.#settled());

    store.onChange = (isTyping) => this.#follow(isTyping);
    addEventListener("popstate", () => store.followHistory());
    addEventListener("pageshow", ({ persisted }) => persisted && store.followHistory());
    store.followHistory();
  }

  #follow(isTyping: boolean) {
    if (!isTyping) this.store.save();
    this.#input.show();
    this.#gallery.show();
    this.#preview.wait(this.#current !== undefined);
    this.#explorer.show(this.#preview.shown);
    const updating = this.#update(this.planner.begin(), isTyping)
      .catch(failureOf)
      .then((failure) => {
        if (updating === this.#updating) this.#showOutcome(failure);
      });
    this.#updating = updating;
  }

  /** Returns why the picture was refused, if it was. A later update cancels this one. */
  async #update(job: Job, isTyping: boolean): Promise<Failure | undefined> {
    const { store } = this;
    if (isTyping) await new Promise((wake) => setTimeout(wake, TYPING_PAUSE_MS));
    const { kind, settings, formats } = store.figure;
    const offer = await job("offer", { kind, settings, formats });
    store.save();
    this.#toolbar.show(offer);
    this.#download.showFormats(offer);
    this.#options.show(offer, this.#current?.picture);

    const { text } = store.input;
    const reading = store.read(text);
    this.#input.showReading(reading);
    if (reading.puzzle !== store.puzzle) {
      this.#solved = undefined;
      this.#answers.clear();
      this.#preview.suspend();
      return;
    }

    if (this.#solved !== text) this.#answers.solve(text);
    this.#solved = text;
    const { inputName, input } = store;
    const fonts = offer.controls.font ? store.fonts : [];
    const request = { kind, settings: offer.settings, format: offer.formats[0], text, inputName };
    const failure = await this.#preview.draw({ ...request, fonts }, input.id);
    this.#options.show(offer, this.#current?.picture);
    this.#gallery.draw();
    return failure;
  }

  #showOutcome(failure: Failure | undefined) {
    const current = this.#current;
    this.#explorer.show(this.#preview.shown);
    this.#problems.show(current?.picture, failure, this.#options.blame(failure));
    this.#download.show(current);
    this.#snippets.show(current);
  }

  /** The picture on show, unless it is left over from another figure or input. */
  get #current() {
    const { shown } = this.#preview;
    const { kind, input } = this.store;
    return shown?.request.kind === kind.name && shown.request.text === input.text
      ? shown
      : undefined;
  }

  /** Waits for pending updates, and returns the picture that is then on show. */
  async #settled() {
    let awaited: Promise<void> | undefined;
    while (awaited !== this.#updating) {
      awaited = this.#updating;
      await awaited;
    }
    return this.#current;
  }
}
