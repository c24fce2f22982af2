// Lets a mouse, a finger or the arrow keys choose a hotspot (such as a node or a cell), and shows its tooltip.

import { cheapest, cover, find, locate } from "./dom.js";

/** How many pixels a pointer may miss a hotspot by. */
const SLACK = 14;
/** The gap around a tooltip, and the spacing of the positions that are tried for it. */
const GAP = 8;

/**
 * @param {Player} player
 * @returns {() => void} To call after each redraw.
 */
export function addPointing(player) {
  const { figure, progress, signal } = player;
  const stage = find(figure, ".ov-stage", HTMLElement);
  const keys = find(figure, ".ov-keys", HTMLElement);
  const ring = find(figure, ".ov-ring", HTMLElement);
  const tip = find(figure, ".ov-tip", HTMLElement);
  /** @type {Spot | undefined} */
  let chosen;
  const offered = () => player.view.hotspots.filter((spot) => progress.step >= spot.from);

  /** @param {Spot | undefined} spot */
  function choose(spot, scrolls = false) {
    const words = spot?.tip() ?? "";
    if (spot === chosen) if (tip.textContent === words) return;
    chosen = spot;
    stage.classList.toggle("ov-pointed", spot !== undefined);
    tip.textContent = words;
    if (!spot) return;
    const { x, y, width, height } = spot;
    cover(ring, player.view.svg, [x - width / 2, y - height / 2, width, height]);
    if (scrolls) ring.scrollIntoView({ block: "nearest", behavior: "instant" });
    placeTip(tip, player.view.svg, spot, offered());
  }

  /** @param {PointerEvent} event */
  function point(event) {
    const { x, y, zoom } = locate(player.view.svg, event);
    /** @param {Spot} spot */
    const miss = (spot) =>
      Math.max(Math.abs(spot.x - x) - spot.width / 2, Math.abs(spot.y - y) - spot.height / 2, 0);
    const near = offered().filter((spot) => SLACK >= miss(spot) * zoom);
    choose(cheapest(near, miss));
  }
  const clear = () => choose(undefined);
  stage.onpointermove = point;
  stage.onpointerdown = point;
  stage.onpointercancel = clear;
  // A finger "leaves" as soon as it lifts, so its tooltip stays until the next touch.
  stage.onpointerleave = (event) => event.pointerType === "touch" || clear();
  document.addEventListener("pointerdown", clear, { capture: true, signal });
  document.addEventListener("keydown", ({ key }) => key !== "Escape" || clear(), { signal });

  keys.onfocus = () => choose(offered()[0]);
  keys.onblur = clear;
  keys.onkeydown = (event) => {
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
    choose(moves[event.key] ?? from, true);
  };

  return () => {
    keys.hidden = player.view.hotspots.length === 0;
    if (chosen) choose(offered().includes(chosen) ? chosen : undefined);
  };
}

/**
 * Puts the tooltip in the window, as near to `spot` as it can be without covering it. In a tree it
 * also keeps clear of the node's children, and of its path from the root.
 * @param {HTMLElement} tip @param {SVGSVGElement} svg @param {Spot} spot @param {Spot[]} spots
 */
function placeTip(tip, svg, spot, spots) {
  const explained = spots.filter((other) => other.parent === spot);
  for (let /** @type {Spot | undefined} */ node = spot; node; node = node.parent) {
    explained.push(node);
  }
  const whole = svg.viewBox.baseVal;
  const zoom = svg.clientWidth / whole.width;
  const [width, height] = [tip.offsetWidth / zoom, tip.offsetHeight / zoom];
  /** How much of a node, and of the edge from its parent, is covered. @param {Spot} node */
  const covered = (node, left = 0, top = 0) => {
    const other = node.parent ?? node;
    /** @param {"x" | "y"} axis @param {number} reach @param {number} start @param {number} size */
    const along = (axis, reach, start, size) =>
      Math.min(Math.max(node[axis], other[axis]) + reach, start + size) -
      Math.max(Math.min(node[axis], other[axis]) - reach, start);
    const across = along("x", node.width / 2 + GAP, left, width);
    return Math.max(0, across) * Math.max(0, along("y", node.height / 2 + GAP, top, height));
  };

  const highest = locate(svg, { clientX: 0, clientY: 0 }).y;
  const lowest = locate(svg, { clientX: 0, clientY: innerHeight }).y - height;
  const rightmost = whole.x + Math.max(0, whole.width - width);
  const places = [];
  for (let top = Math.max(highest, whole.y - height - GAP); lowest >= top; top += GAP) {
    for (let left = whole.x; rightmost >= left; left += GAP) {
      places.push({ left, top });
    }
  }
  const best = cheapest(places, ({ left, top }) => {
    // Above the spot is best, since a finger hides what is below it.
    const distance = Math.hypot(left + width / 2 - spot.x, top + height / 2 - (spot.y - GAP));
    // Outside the drawing, the tooltip would hide the controls or the post's text.
    const outside = Math.max(0, whole.y - top, top + height - whole.y - whole.height);
    return explained.reduce(
      (sum, node) => sum + 99 * covered(node, left, top),
      distance + 3 * outside,
    );
  });
  tip.style.left = `${((best?.left ?? whole.x) - whole.x) * zoom}px`;
  tip.style.top = `${((best?.top ?? spot.y + spot.height) - whole.y) * zoom}px`;
}
