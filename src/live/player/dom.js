// Helpers that the player's other files share.

/**
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} type
 */
export function find(parent, selector, type) {
  const found = parent.querySelector(selector);
  if (found instanceof type) return found;
  throw new Error(`octoviz: the figure has lost ${selector}`);
}

/** The numbers in an attribute. @param {Element} element @param {string} name */
export const numbers = (element, name) => (element.getAttribute(name) ?? "").split(" ").map(Number);

/**
 * The item with the lowest cost. The first wins a tie.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => number} costOf
 */
export function cheapest(items, costOf) {
  let best = items[0];
  let least = Infinity;
  for (const item of items) {
    const cost = costOf(item);
    if (least > cost) [best, least] = [item, cost];
  }
  return best;
}

/**
 * Positions an element over a part of the drawing, in percentages so that it survives a resize.
 * @param {HTMLElement} element @param {SVGSVGElement} svg @param {Box} box
 */
export function cover(element, svg, [left, top, width, height]) {
  const whole = svg.viewBox.baseVal;
  element.style.left = `${((left - whole.x) / whole.width) * 100}%`;
  element.style.top = `${((top - whole.y) / whole.height) * 100}%`;
  element.style.width = `${(width / whole.width) * 100}%`;
  element.style.height = `${(height / whole.height) * 100}%`;
}

/**
 * Converts a point of the window to the drawing's units. `zoom` is the pixels in one unit.
 * @param {SVGSVGElement} svg @param {{clientX: number, clientY: number}} point
 */
export function locate(svg, { clientX, clientY }) {
  const { left, top, width } = svg.getBoundingClientRect();
  const whole = svg.viewBox.baseVal;
  const zoom = width / whole.width;
  return { x: whole.x + (clientX - left) / zoom, y: whole.y + (clientY - top) / zoom, zoom };
}

/**
 * The three channels and the alpha of any CSS colour, as it would be on `element`.
 * @param {HTMLElement} element @param {string} colour @param {"srgb" | "oklab"} space
 */
export function channels(element, colour, space) {
  // Have the browser convert the colour, in a property that shows nothing and that dark-mode extensions ignore.
  element.style.textDecorationColor = `color-mix(in ${space},${colour},${colour})`;
  const found = getComputedStyle(element).textDecorationColor.match(/-?\d[\d.e-]*/g) ?? [];
  // Do not destructure with defaults here: Hugo 0.162's minifier would move it above the assignment.
  return /** @type {const} */ ([
    Number(found[0]),
    Number(found[1]),
    Number(found[2]),
    Number(found[3] ?? 1),
  ]);
}
