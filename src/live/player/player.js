// The player of every live figure. It knows no puzzle: it shows the steps that src/live wrote.
//
// The library copies this file into each figure, without its comments, indentation and blank lines.
// So it must stay ASCII, and hold nothing that a site builder reads: tests/cli/live.rs checks that.

/**
 * The figure's `data-live` attribute. Lengths are in the units of a layout's SVG.
 * @typedef {object} Data
 * @property {string[]} tips What hotspots say, with a newline between lines.
 * @property {Layout[]} layouts One for each SVG.
 * @property {Cavern | null} cavern
 * @property {boolean} autoplay
 *
 * @typedef {object} Layout
 * @property {number[][]} spots Six lists, each of differences from one hotspot to the next: the centre
 *   and the size in tenths, the first step that shows it, and its place in `tips`.
 * @property {string[]} labels What each step shows. A still has none.
 * @property {number[]} delays How long each step lasts, in milliseconds.
 * @property {number} opening The step that the markup shows.
 * @property {Box | null} grid Where the cavern is.
 * @property {{box: Box, places: number[]} | null} chart Where the chart is, and each step across it.
 *
 * @typedef {object} Cavern
 * @property {number} columns
 * @property {number} rows
 * @property {string} cells Base64 of zlib of a byte for each cell in each step: its kind, less its
 *   kind in the step before.
 * @property {Record<number, string>} kinds What each kind of cell is, in words.
 * @property {number[]} stops The steps that end a generation, if others show its waves.
 *
 * @typedef {[left: number, top: number, width: number, height: number]} Box
 * @typedef {{x: number, y: number, width: number, height: number, from: number, tip: () => string}} Spot
 * @typedef {Layout & {svg: SVGSVGElement, hotspots: Spot[], show: (step: number) => void}} View
 * @typedef {{view: View, step: number}} State
 */

/** How many pixels a pointer may miss a hotspot by. */
const SLACK = 14;
/** The shortest delay of a whole generation, when its waves are passed over. */
const GENERATION_MS = 150;

/**
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} type
 */
function find(parent, selector, type) {
  const found = parent.querySelector(selector);
  if (found instanceof type) return found;
  throw new Error(`octoviz: the figure has lost ${selector}`);
}

/** @param {Element} element @param {string} name */
const numbers = (element, name) => (element.getAttribute(name) ?? "").split(" ").map(Number);

/**
 * The first of `items` that costs least.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => number} cost
 */
function cheapest(items, cost) {
  let best = items[0];
  let least = Infinity;
  for (const item of items) {
    if (cost(item) < least) [best, least] = [item, cost(item)];
  }
  return best;
}

/**
 * Lays an element over a part of the drawing, in shares so that it follows any resizing.
 * @param {HTMLElement} element @param {SVGSVGElement} svg @param {Box} box
 */
function cover(element, svg, [left, top, width, height]) {
  const whole = svg.viewBox.baseVal;
  element.style.left = `${((left - whole.x) / whole.width) * 100}%`;
  element.style.top = `${((top - whole.y) / whole.height) * 100}%`;
  element.style.width = `${(width / whole.width) * 100}%`;
  element.style.height = `${(height / whole.height) * 100}%`;
}

/**
 * Where a pointer is in the drawing, and the pixels in one of its units.
 * @param {SVGSVGElement} svg @param {PointerEvent} event
 */
function locate(svg, event) {
  const { left, top, width } = svg.getBoundingClientRect();
  const whole = svg.viewBox.baseVal;
  const zoom = width / whole.width;
  return {
    x: whole.x + (event.clientX - left) / zoom,
    y: whole.y + (event.clientY - top) / zoom,
    zoom,
  };
}

/**
 * Gives words their natural width, unless the page's font needs more room than was left for them.
 * @param {SVGSVGElement} svg
 */
function fitWords(svg) {
  const texts = [...svg.querySelectorAll("text")].filter((it) => it.hasAttribute("lengthAdjust"));
  for (const text of texts) {
    text.dataset.room ??= text.getAttribute("textLength") ?? "";
    text.removeAttribute("textLength");
  }
  const wide = texts.filter((text) => text.getComputedTextLength() > Number(text.dataset.room) + 1);
  for (const text of wide) text.setAttribute("textLength", text.dataset.room ?? "");
}

/**
 * Tells the styles what colour lies behind the figure, which CSS cannot ask.
 * @param {HTMLElement} figure
 */
function matchPage(figure) {
  figure.style.removeProperty("--ov-behind");
  for (let parent = figure.parentElement; parent; parent = parent.parentElement) {
    const colour = getComputedStyle(parent).backgroundColor;
    const isOpaque = !/^rgba|\//.test(colour);
    if (isOpaque) return figure.style.setProperty("--ov-behind", colour);
  }
}

/**
 * Shows the shapes that belong to a step. `data-steps` lists the steps at which each comes and goes.
 * @param {SVGSVGElement} svg
 * @returns {View["show"]}
 */
function shapeSwitcher(svg) {
  const shapes = [...svg.querySelectorAll("[data-steps]")];
  const changes = shapes.map((shape) => numbers(shape, "data-steps"));
  return (step) => {
    shapes.forEach((shape, index) => {
      const isShown = (changes[index] ?? []).filter((at) => at <= step).length % 2 === 1;
      if (isShown) shape.removeAttribute("display");
      else if (!shape.hasAttribute("display")) shape.setAttribute("display", "none");
    });
  };
}

/**
 * The kinds of the cells in a step.
 * @param {Cavern} cavern
 * @returns {Promise<(step: number) => Uint8Array>}
 */
async function unpack({ columns, rows, cells }) {
  const packed = new Blob([Uint8Array.from(atob(cells), (byte) => byte.charCodeAt(0))]);
  const stream = packed.stream().pipeThrough(new DecompressionStream("deflate"));
  const kinds = new Uint8Array(await new Response(stream).arrayBuffer());
  const count = columns * rows;
  for (let at = count; at < kinds.length; at++) {
    kinds[at] = (kinds[at] ?? 0) + (kinds[at - count] ?? 0);
  }
  return (step) => kinds.subarray(step * count, (step + 1) * count);
}

/**
 * Draws cells as shapes. Each layer repeats one shape, or one text, on all the cells of its kinds.
 * @param {SVGSVGElement} svg @param {Cavern} cavern @param {number} side
 * @returns {(cells: Uint8Array) => void}
 */
function layerPainter(svg, { columns }, side) {
  const layers = [...svg.querySelectorAll("[data-kinds]")];
  return (cells) => {
    for (const layer of layers) {
      const kinds = numbers(layer, "data-kinds");
      const shape = layer.getAttribute("data-shape");
      let path = "";
      layer.replaceChildren();
      cells.forEach((kind, cell) => {
        if (!kinds.includes(kind)) return;
        const [x, y] = [(cell % columns) * side, Math.floor(cell / columns) * side];
        if (shape) {
          path += `M${x} ${y}${shape}`;
        } else {
          const span = layer.appendChild(document.createElementNS(svg.namespaceURI, "tspan"));
          span.setAttribute("x", `${x}`);
          span.setAttribute("y", `${y}`);
          span.textContent = layer.getAttribute("data-text");
        }
      });
      if (shape) layer.setAttribute("d", path);
    }
  };
}

/**
 * Draws cells that are too small for shapes as pixels, in place of the still image.
 * @param {SVGSVGElement} svg @param {Cavern} cavern @param {Box} grid
 * @returns {(cells: Uint8Array) => void}
 */
function pixelPainter(svg, { columns, rows }, grid) {
  const canvas = Object.assign(document.createElement("canvas"), { width: columns, height: rows });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("octoviz: the browser gave no canvas");
  const image = context.createImageData(columns, rows);
  const pixels = new Uint32Array(image.data.buffer);
  const palette = new Uint32Array(256);
  canvas.classList.add(...svg.classList);
  cover(canvas, svg, grid);
  svg.after(canvas);
  find(svg, "image", SVGImageElement).remove();
  return (cells) => {
    // The canvas turns each colour into bytes, whatever the theme has made of it by now.
    for (const swatch of svg.querySelectorAll("[data-kinds]")) {
      canvas.style.color = swatch.getAttribute("fill") ?? "";
      context.fillStyle = getComputedStyle(canvas).color;
      context.clearRect(0, 0, 1, 1);
      context.fillRect(0, 0, 1, 1);
      const [colour = 0] = new Uint32Array(context.getImageData(0, 0, 1, 1).data.buffer);
      for (const kind of numbers(swatch, "data-kinds")) palette[kind] = colour;
    }
    for (let cell = 0; cell < cells.length; cell++) pixels[cell] = palette[cells[cell] ?? 0] ?? 0;
    context.putImageData(image, 0, 0);
  };
}

/**
 * A layout of a cavern, in which each cell that has a shape is a hotspot.
 * @param {SVGSVGElement} svg @param {Cavern} cavern @param {Box} grid
 * @param {(step: number) => Uint8Array} cellsOf
 * @returns {Pick<View, "hotspots" | "show">}
 */
function cavernView(svg, cavern, grid, cellsOf) {
  const [left, top, width] = grid;
  const side = width / cavern.columns;
  const isFlat = svg.querySelector("image") !== null;
  const paint = isFlat ? pixelPainter(svg, cavern, grid) : layerPainter(svg, cavern, side);
  const showShapes = shapeSwitcher(svg);
  let cells = cellsOf(0);
  const hotspots = Array.from({ length: isFlat ? 0 : cells.length }, (_, cell) => {
    const [column, row] = [cell % cavern.columns, Math.floor(cell / cavern.columns)];
    const [x, y] = [left + (column + 0.5) * side, top + (row + 0.5) * side];
    const tip = () => `Row ${row + 1}, column ${column + 1}\n${cavern.kinds[cells[cell] ?? 0]}`;
    return { x, y, width: side, height: side, from: 0, tip };
  });
  /** @param {number} step */
  const show = (step) => {
    cells = cellsOf(step);
    paint(cells);
    showShapes(step);
  };
  return { hotspots, show };
}

/**
 * @param {Layout} layout @param {string[]} tips
 * @returns {Spot[]} In reading order.
 */
function readSpots({ spots }, tips) {
  const sums = spots.map(() => 0);
  const read = (spots[0] ?? []).map((_, index) => {
    const [x = 0, y = 0, width = 0, height = 0, from = 0, tip = 0] = spots.map((list, field) => {
      sums[field] = (sums[field] ?? 0) + (list[index] ?? 0);
      return sums[field];
    });
    const box = { x: x / 10, y: y / 10, width: width / 10, height: height / 10 };
    return { ...box, from, tip: () => tips[tip] ?? "" };
  });
  return read.sort((one, other) => one.y - other.y || one.x - other.x);
}

/**
 * Lets a mouse, a finger or the arrow keys choose a hotspot, and says what is there.
 * @param {HTMLElement} stage @param {State} state
 * @returns {() => void} To call when the state has changed.
 */
function addPointing(stage, state) {
  const keys = find(stage, ".ov-keys", HTMLElement);
  const ring = find(stage, ".ov-ring", HTMLElement);
  const tip = find(stage, ".ov-tip", HTMLElement);
  /** @type {Spot | undefined} */
  let chosen;
  const offered = () => state.view.hotspots.filter((spot) => spot.from <= state.step);

  /** @param {Spot | undefined} spot */
  function choose(spot) {
    chosen = spot;
    stage.classList.toggle("ov-pointed", spot !== undefined);
    if (tip.textContent !== (spot?.tip() ?? "")) tip.textContent = spot?.tip() ?? "";
    if (!spot) return;
    const { x, y, width, height } = spot;
    cover(ring, state.view.svg, [x - width / 2, y - height / 2, width, height]);
    const left = ring.offsetLeft + (ring.offsetWidth - tip.offsetWidth) / 2;
    const above = ring.offsetTop - tip.offsetHeight - 8;
    const isRoomAbove = above > Math.max(0, -stage.getBoundingClientRect().top);
    tip.style.left = `${Math.max(0, Math.min(left, stage.offsetWidth - tip.offsetWidth))}px`;
    tip.style.top = `${isRoomAbove ? above : ring.offsetTop + ring.offsetHeight + 8}px`;
  }

  /** @param {PointerEvent} event */
  function point(event) {
    const { x, y, zoom } = locate(state.view.svg, event);
    /** @param {Spot} spot */
    const miss = (spot) =>
      Math.max(Math.abs(spot.x - x) - spot.width / 2, Math.abs(spot.y - y) - spot.height / 2, 0);
    const nearest = cheapest(offered(), miss);
    choose(nearest && miss(nearest) * zoom <= SLACK ? nearest : undefined);
  }
  stage.addEventListener("pointermove", point);
  stage.addEventListener("pointerdown", point);
  stage.addEventListener("pointercancel", () => choose(undefined));
  // A finger leaves as soon as it lifts, so its choice stays until it lands elsewhere.
  stage.addEventListener("pointerleave", (event) => {
    if (event.pointerType !== "touch") choose(undefined);
  });
  document.addEventListener("pointerdown", () => choose(undefined), true);
  document.addEventListener("keydown", (event) => event.key === "Escape" && choose(undefined));

  keys.addEventListener("focus", () => choose(offered()[0]));
  keys.addEventListener("blur", () => choose(undefined));
  keys.addEventListener("keydown", (event) => {
    const spots = offered();
    const from = chosen ?? spots[0];
    if (!from || event.altKey) return;
    /** @param {number} way */
    const inNextRow = (way) =>
      cheapest(
        spots.filter((spot) => (spot.y - from.y) * way > 1),
        (spot) => Math.abs(spot.y - from.y) * 100 + Math.abs(spot.x - from.x),
      );
    /** @type {Record<string, Spot | undefined>} */
    const moves = {
      ArrowLeft: spots[spots.indexOf(from) - 1],
      ArrowRight: spots[spots.indexOf(from) + 1],
      ArrowUp: inNextRow(-1),
      ArrowDown: inNextRow(1),
      Home: spots[0],
      End: spots.at(-1),
    };
    if (!(event.key in moves)) return;
    event.preventDefault();
    choose(moves[event.key] ?? from);
    ring.scrollIntoView({ block: "nearest" });
  });

  return () => {
    keys.hidden = state.view.hotspots.length === 0;
    if (chosen) choose(offered().includes(chosen) ? chosen : undefined);
  };
}

/**
 * Wires the buttons, the slider and the chart.
 * @param {HTMLElement} figure @param {Data} data @param {State} state
 * @param {() => void} redraw
 * @returns {() => void} To call when the state has changed.
 */
function addControls(figure, data, state, redraw) {
  const play = find(figure, ".ov-play", HTMLButtonElement);
  const slider = find(figure, "[type=range]", HTMLInputElement);
  const byWave = find(figure, "[type=checkbox]", HTMLInputElement);
  const label = find(figure, ".ov-label", HTMLElement);
  const scrubber = find(figure, ".ov-scrubber", HTMLElement);
  const stops = data.cavern?.stops ?? [];
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  let isPlaying = false;
  let isVisible = false;
  let hasMoved = false;
  let timer = 0;

  const steps = () => (byWave.checked ? [...state.view.labels.keys()] : stops);
  const next = () => steps().find((step) => step > state.step);
  const previous = () => steps().findLast((step) => step < state.step);

  /** Shows a step, and plays on from it or stays there. @param {boolean} plays */
  function go(step = state.step, plays = false) {
    clearTimeout(timer);
    hasMoved = true;
    state.step = step;
    isPlaying = plays && next() !== undefined;
    // A screen reader could not keep up with a figure that plays.
    label.setAttribute("aria-live", plays ? "off" : "polite");
    redraw();
    if (isPlaying && isVisible && !document.hidden) {
      const delay = Math.max(state.view.delays[step] ?? 0, byWave.checked ? 0 : GENERATION_MS);
      timer = setTimeout(() => go(next(), true), delay);
    }
  }

  function onVisibility() {
    const mayAutoplay = data.autoplay && !hasMoved && !calm.matches;
    if (mayAutoplay && isVisible && !document.hidden) go(0, true);
    else if (isPlaying) go(state.step, true);
  }
  const observer = new IntersectionObserver(
    (entries) => {
      isVisible = entries.at(-1)?.isIntersecting ?? false;
      onVisibility();
    },
    // A sliver at the edge of the screen does not count.
    { rootMargin: "-15% 0px" },
  );
  observer.observe(figure);
  document.addEventListener("visibilitychange", onVisibility);
  calm.addEventListener("change", () => calm.matches && go());

  play.onclick = () => {
    isVisible = true;
    go(hasMoved && next() !== undefined ? state.step : 0, !isPlaying);
  };
  find(figure, ".ov-back", HTMLButtonElement).onclick = () => go(previous());
  find(figure, ".ov-next", HTMLButtonElement).onclick = () => go(next() ?? 0);
  slider.oninput = () => {
    const wanted = slider.valueAsNumber;
    const isLater = wanted > state.step;
    go(
      isLater ? steps().find((step) => step >= wanted) : steps().findLast((step) => step <= wanted),
    );
  };

  /** @param {PointerEvent} event */
  function scrub(event) {
    event.stopPropagation();
    if (event.buttons === 0) return;
    scrubber.setPointerCapture(event.pointerId);
    const { x } = locate(state.view.svg, event);
    go(cheapest(steps(), (step) => Math.abs((state.view.chart?.places[step] ?? 0) - x)));
  }
  scrubber.addEventListener("pointerdown", scrub);
  scrubber.addEventListener("pointermove", scrub);

  find(figure, ".ov-waves", HTMLElement).hidden = stops.length === 0;
  // The chart stands for the slider, which stays inside it for keys and screen readers.
  if (state.view.chart) scrubber.append(slider);
  else scrubber.remove();

  return () => {
    const { view, step } = state;
    const words = view.labels[step] ?? "";
    const action = isPlaying ? "Pause" : "Play";
    if (play.textContent !== action) play.textContent = action;
    label.textContent = words;
    slider.max = `${view.labels.length - 1}`;
    slider.value = `${step}`;
    slider.setAttribute("aria-valuetext", words);
    if (!view.chart) return;
    scrubber.classList.toggle("ov-moved", hasMoved);
    const [left, , width] = view.chart.box;
    cover(scrubber, view.svg, view.chart.box);
    scrubber.style.setProperty("--ov-at", `${((view.chart.places[step] ?? 0) - left) / width}`);
  };
}

/** @param {HTMLElement} figure */
async function start(figure) {
  /** @type {Data} */
  const data = JSON.parse(figure.dataset.live ?? "");
  const { cavern } = data;
  const stage = find(figure, ".ov-stage", HTMLElement);
  const template = find(figure, "template", HTMLTemplateElement).content;
  const controls = find(template, ".ov-controls", HTMLElement);
  const moves = data.layouts.some((layout) => layout.labels.length > 1);
  if (moves) stage.after(controls);
  else for (const part of [controls, find(template, ".ov-scrubber", HTMLElement)]) part.remove();
  stage.append(template);
  if (moves) figure.querySelector(".ov-still")?.remove();

  const cellsOf = cavern && (await unpack(cavern));
  const views = data.layouts.map((layout, index) => {
    const svg = find(stage, `svg.ov-layout-${index}`, SVGSVGElement);
    const parts =
      cavern && cellsOf && layout.grid
        ? cavernView(svg, cavern, layout.grid, cellsOf)
        : { hotspots: readSpots(layout, data.tips), show: shapeSwitcher(svg) };
    return { ...layout, svg, ...parts };
  });
  const [first] = views;
  if (!first) return;
  const state = { view: first, step: first.opening };
  const updates = [addPointing(stage, state)];
  function redraw() {
    state.view.show(state.step);
    for (const update of updates) update();
  }
  if (moves) updates.push(addControls(figure, data, state, redraw));

  // The styles choose the layout. A phone's may have fewer steps, since it folds more of a tree.
  function followLayout() {
    const view = views.find(({ svg }) => svg.getBoundingClientRect().width > 0) ?? state.view;
    if (view !== state.view && moves) {
      const share = state.step / (state.view.labels.length - 1 || 1);
      state.step = Math.round(share * (view.labels.length - 1));
    }
    state.view = view;
    redraw();
    fitWords(view.svg);
  }
  new ResizeObserver(followLayout).observe(figure);
  document.fonts.addEventListener("loadingdone", followLayout);
  followLayout();

  // However a page changes its theme, the probe's colours change, and it has a transition.
  const probe = find(stage, ".ov-probe", HTMLElement);
  document.addEventListener("transitionend", ({ target }) => {
    if (target === probe || (target instanceof Node && target.contains(figure))) {
      matchPage(figure);
      redraw();
    }
  });
  matchPage(figure);
  redraw();
  figure.dataset.started = "";
}

const figure = document.currentScript?.parentElement;
if (figure) {
  // Opened alone, the file has no head to tell a phone its width, or a tab its name.
  if (document.compatMode === "BackCompat" && !document.head.firstChild) {
    const viewport = { name: "viewport", content: "width=device-width" };
    document.head.append(Object.assign(document.createElement("meta"), viewport));
    document.title = figure.getAttribute("aria-label") ?? "";
    document.documentElement.lang = "en";
    document.documentElement.classList.add("ov-alone");
  }
  start(figure);
}
