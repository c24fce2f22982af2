// Shows a step in a layout's SVG. Nothing here knows a puzzle's rules: `src/live` wrote every step.

import { channels, cover, numbers } from "./dom.js";

/**
 * @param {SVGSVGElement} svg @param {Layout} layout @param {Data} data
 * @param {Uint8Array | null} kinds What `unpack` gave, if this is a cavern.
 * @returns {View}
 */
export function makeView(svg, layout, { cavern, words }, kinds) {
  for (const text of svg.querySelectorAll("[data-words]:not([data-kinds])")) {
    text.textContent = words[Number(text.getAttribute("data-words"))] ?? "";
  }
  const showShapes = shapeSwitcher(svg);
  if (!cavern || !kinds || !layout.grid) {
    return { ...layout, svg, hotspots: readSpots(layout, words), show: showShapes };
  }

  const [left, top, width] = layout.grid;
  const side = width / cavern.columns;
  const count = cavern.columns * cavern.rows;
  const flat = svg.querySelector(".ov-flat");
  const paint = flat
    ? pixelPainter(svg, flat, cavern, layout.grid)
    : layerPainter(svg, cavern, side, words);
  let cells = kinds;
  const hotspots = Array.from({ length: flat ? 0 : count }, (_, cell) => {
    const [column, row] = [cell % cavern.columns, Math.floor(cell / cavern.columns)];
    const [x, y] = [left + (column + 0.5) * side, top + (row + 0.5) * side];
    const tip = () => `Row ${row + 1}, column ${column + 1}\n${cavern.kinds[cells[cell] ?? 0]}`;
    return { x, y, width: side, height: side, from: 0, tip };
  });
  /** @param {number} step */
  const show = (step) => {
    cells = kinds.subarray(step * count, (step + 1) * count);
    paint(cells);
    showShapes(step);
  };
  return { ...layout, svg, hotspots, show };
}

/** Decodes the kind of every cell at every step. @param {Cavern} cavern */
export async function unpack({ columns, rows, cells }) {
  const packed = new Blob([Uint8Array.from(atob(cells), (byte) => byte.charCodeAt(0))]);
  const stream = packed.stream().pipeThrough(new DecompressionStream("deflate"));
  const kinds = new Uint8Array(await new Response(stream).arrayBuffer());
  const count = columns * rows;
  for (let at = count; kinds.length > at; at++) {
    kinds[at] = (kinds[at] ?? 0) + (kinds[at - count] ?? 0);
  }
  return kinds;
}

/**
 * Gives each text its natural width, unless the page's font makes it wider than the layout allows.
 * @param {SVGSVGElement} svg
 */
export function fitWords(svg) {
  const texts = [...svg.querySelectorAll("text")].filter((it) => it.hasAttribute("lengthAdjust"));
  for (const text of texts) {
    text.dataset.room ??= text.getAttribute("textLength") ?? "";
    text.removeAttribute("textLength");
  }
  // A hidden text cannot be measured, so it keeps the layout's width.
  const wide = texts.filter(
    (text) => (text.getComputedTextLength() || Infinity) > Number(text.dataset.room) + 1,
  );
  for (const text of wide) text.setAttribute("textLength", text.dataset.room ?? "");
}

/**
 * Shows the shapes of a step. `data-steps` lists the steps at which a group appears and disappears.
 * @param {SVGSVGElement} svg
 * @returns {View["show"]}
 */
function shapeSwitcher(svg) {
  const shapes = [...svg.querySelectorAll("[data-steps]")];
  const changes = shapes.map((shape) => numbers(shape, "data-steps"));
  return (step) => {
    shapes.forEach((shape, index) => {
      const isShown = (changes[index] ?? []).filter((at) => step >= at).length % 2 === 1;
      if (isShown) shape.removeAttribute("display");
      else if (!shape.hasAttribute("display")) shape.setAttribute("display", "none");
    });
  };
}

/**
 * Draws cells as shapes. Each layer repeats one shape, or one text, on all the cells of its kinds.
 * @param {SVGSVGElement} svg @param {Cavern} cavern @param {number} side @param {string[]} words
 * @returns {(cells: Uint8Array) => void}
 */
function layerPainter(svg, { columns }, side, words) {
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
          span.textContent = words[Number(layer.getAttribute("data-words"))] ?? "";
        }
      });
      if (shape) layer.setAttribute("d", path);
    }
  };
}

/**
 * Draws small cells as the pixels of a canvas. The canvas replaces `flat`, whose paths give the colours.
 * @param {SVGSVGElement} svg @param {Element} flat @param {Cavern} cavern @param {Box} grid
 * @returns {(cells: Uint8Array) => void}
 */
function pixelPainter(svg, flat, { columns, rows }, grid) {
  const canvas = Object.assign(document.createElement("canvas"), { width: columns, height: rows });
  const image = new ImageData(columns, rows);
  const pixels = new Uint32Array(image.data.buffer);
  const palette = new Uint32Array(256);
  const paletteBytes = new Uint8ClampedArray(palette.buffer);
  canvas.classList.add(...svg.classList);
  cover(canvas, svg, grid);
  svg.after(canvas);
  for (const path of flat.children) path.removeAttribute("d");
  return (cells) => {
    // The colours are read for every step, since the page's theme may have changed.
    for (const path of flat.children) {
      const colour = channels(canvas, getComputedStyle(path).stroke, "srgb");
      const bytes = colour.map((channel) => 255 * channel);
      paletteBytes.set(bytes, 4 * Number(path.getAttribute("data-kinds")));
    }
    for (let cell = 0; cells.length > cell; cell++) pixels[cell] = palette[cells[cell] ?? 0] ?? 0;
    canvas.getContext("2d")?.putImageData(image, 0, 0);
  };
}

/**
 * @param {Layout} layout @param {string[]} words
 * @returns {Spot[]} In reading order.
 */
function readSpots({ spots }, words) {
  const sums = spots.map(() => 0);
  /** @type {Spot[]} */
  const read = [];
  for (const index of spots[0]?.keys() ?? []) {
    for (const [field, list] of spots.entries()) {
      sums[field] = (sums[field] ?? 0) + (list[index] ?? 0);
    }
    const [x = 0, y = 0, width = 0, height = 0, from = 0, tip = 0, toParent = 0] = sums;
    const box = { x: x / 10, y: y / 10, width: width / 10, height: height / 10 };
    read.push({ ...box, from, parent: read[index - toParent], tip: () => words[tip] ?? "" });
  }
  return read.sort((one, other) => one.y - other.y || one.x - other.x);
}
