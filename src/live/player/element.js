// The custom element. Whenever it enters a page, it copies its drawings into a shadow root, where the
// page's styles cannot reach them, and runs the player there. Its own children are never changed, so
// a copy of it, such as a router's snapshot, starts afresh.
//
// `src/live/mod.rs` joins the player's files into one line, without imports or comments. A comment
// must therefore have its lines to itself. The code must be ASCII, with no ampersand or less-than
// sign, which WordPress rewrites. `tests/cli/live.rs` checks that.

import { pageRule } from "./colours.js";
import { addControls } from "./controls.js";
import { find } from "./dom.js";
import { addPointing } from "./pointing.js";
import { fitWords, makeView, unpack } from "./views.js";

/** Keys that the figure handles. They must not bubble: online books and slide decks turn pages on them. */
const OUR_KEYS = /^(Arrow|Page|Home|End|Enter| )/;

class LiveFigure extends HTMLElement {
  static observedAttributes = ["data-live"];
  running = new AbortController();
  /** @type {Progress | undefined} */
  progress;

  connectedCallback() {
    this.running.abort();
    this.running = new AbortController();
    const { signal } = this.running;
    const begin = () => start(this, signal);
    // While the page is loading, the element's children may not have been parsed yet.
    if (document.readyState !== "loading") queueMicrotask(begin);
    else document.addEventListener("readystatechange", begin, { once: true, signal });
  }

  disconnectedCallback() {
    this.running.abort();
  }

  /** Restarts, since a client-side router that patches the DOM may reuse this element for another figure. */
  attributeChangedCallback() {
    this.progress = undefined;
    if (this.isConnected) this.connectedCallback();
  }
}

/** @param {LiveFigure} host @param {AbortSignal} signal */
async function start(host, signal) {
  if (signal.aborted) return;
  /** @type {Data} */
  const data = JSON.parse(host.dataset.live ?? "");
  const kinds = data.cavern ? await unpack(data.cavern) : null;
  if (signal.aborted) return;
  const figure = copyIntoShadow(host);
  const svgs = [...figure.querySelectorAll("svg")];
  const views = svgs.map((svg, at) =>
    makeView(svg, data.layouts[at] ?? { spots: [] }, data, kinds),
  );
  const [view] = views;
  if (!view) return;
  const playsLeft = data.plays ?? Infinity;
  host.progress ??= {
    step: data.opening,
    hasMoved: false,
    isResting: true,
    isPlaying: false,
    playsLeft,
  };
  /** @type {Player} */
  const player = { data, progress: host.progress, figure, view, signal, redraw };
  const updates = [addPointing(player)];
  if (data.labels.length > 1) updates.push(addControls(player));
  else for (const part of figure.querySelectorAll(".ov-controls, .ov-scrubber")) part.remove();
  figure.onkeydown = figure.onkeyup = (event) => {
    if (OUR_KEYS.test(event.key)) event.stopPropagation();
  };

  function redraw() {
    player.view.show(player.progress.step);
    for (const update of updates) update();
  }

  const probe = find(figure, ".ov-probe", HTMLElement);
  const pageSheet = new CSSStyleSheet();
  host.shadowRoot?.adoptedStyleSheets.push(pageSheet);
  function followPage() {
    // The styles choose which layout is visible.
    player.view = views.find(({ svg }) => svg.getBoundingClientRect().width > 0) ?? player.view;
    pageSheet.replaceSync(pageRule(host, probe));
    redraw();
    fitWords(player.view.svg);
  }
  const observer = new ResizeObserver(followPage);
  observer.observe(figure);
  signal.addEventListener("abort", () => observer.disconnect());
  document.fonts.addEventListener("loadingdone", followPage, { signal });
  // The probe is an empty element with a CSS transition on its colours, so a theme switch fires this event.
  probe.ontransitionend = followPage;
  /** The page's background may finish its own transition later. @param {Event} event */
  const onTransition = ({ target }) => {
    if (target instanceof Node) if (target.contains(host)) followPage();
  };
  document.addEventListener("transitionend", onTransition, { signal });
  // Printing may use a different layout from the window's, so update them all.
  const showInAll = () => views.map(({ show }) => show(player.progress.step));
  addEventListener("beforeprint", showInAll, { signal });
  followPage();
  if (host.matches("head:empty + body > :only-child > *")) fitWindow(host);
  figure.dataset.started = "";
}

/** Fills the shadow root with the styles, the drawings and the controls. @param {HTMLElement} host */
function copyIntoShadow(host) {
  const figure = document.createElement("div");
  figure.className = `${host.className} ov-live`;
  figure.innerHTML = CONTROLS;
  const drawings = [...host.querySelectorAll("svg")].map((svg) => svg.cloneNode(true));
  find(figure, ".ov-stage", HTMLElement).prepend(...drawings);
  const style = document.createElement("style");
  style.textContent = `${host.querySelector("style")?.textContent ?? ""}${CONTROL_STYLES}`;
  // This class tells Dark Reader not to rewrite the styles, which already follow a darkened page.
  style.className = "darkreader";
  const root = host.shadowRoot ?? host.attachShadow({ mode: "open" });
  root.replaceChildren(style, figure);
  // If a content security policy blocked the inline styles, use a constructed stylesheet, which it cannot block.
  root.adoptedStyleSheets = style.sheet ? [] : [new CSSStyleSheet()];
  root.adoptedStyleSheets[0]?.replaceSync(style.textContent);
  return figure;
}

/** Adds a title and a viewport, for a file opened alone or in an iframe. @param {HTMLElement} host */
function fitWindow(host) {
  const viewport = { name: "viewport", content: "width=device-width" };
  const textContent = host.parentElement?.getAttribute("aria-label");
  host.append(
    Object.assign(document.createElement("meta"), viewport),
    Object.assign(document.createElement("title"), { textContent }),
  );
  document.documentElement.lang = "en";
  // A page that holds the file in an iframe can size the frame by this message.
  new ResizeObserver(() => {
    const octovizHeight = Math.ceil(host.getBoundingClientRect().bottom + scrollY) + 8;
    if (parent !== window) parent.postMessage({ octovizHeight }, "*");
  }).observe(host);
}

if (!customElements.get(NAME)) customElements.define(NAME, LiveFigure);
