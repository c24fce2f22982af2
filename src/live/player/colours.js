// The colours that CSS cannot compute: the background behind the figure, and the palette of an accent.

import { channels } from "./dom.js";

/** @typedef {readonly [l: number, a: number, b: number, alpha?: number]} Oklab */

/**
 * A style rule that adapts the figure to the page's current colours.
 * @param {HTMLElement} host
 * @param {HTMLElement} probe Has the page's text colour, and `--octoviz-accent` as its background.
 */
export function pageRule(host, probe) {
  const { color, backgroundColor } = getComputedStyle(probe);
  const [text, accent] = [
    channels(probe, color, "oklab"),
    channels(probe, backgroundColor, "oklab"),
  ];
  const isDark = text[0] > 0.6;
  let behind = backdrop(host, probe);
  let blend = "normal";
  // The background is unknown if it is a gradient or an image, or if the page's text would be unreadable
  // on the colour found. Then draw on white or black, and use a blend mode that makes it transparent.
  if (!behind || 2 > contrast(channels(probe, behind, "oklab"), text)) {
    [behind, blend] = isDark ? ["#000", "screen"] : ["#fff", "multiply"];
  }
  let rule = `--ov-behind:${behind};--ov-blend:${blend};color-scheme:${isDark ? "dark" : "light"};`;
  const inks = accent[3] ? brandInks(channels(probe, behind, "oklab"), accent, isDark) : {};
  for (const [name, [l, a, b]] of Object.entries(inks)) {
    rule += `--ov-brand-${name}:oklab(${l} ${a} ${b});`;
  }
  const glow = isDark ? ".ov-day { display: none } .ov-night { display: inline }" : "";
  return `@media screen { :host > div.ov-live { ${rule} } ${glow} }`;
}

/**
 * The colour behind an element, or nothing if an image or a gradient is there.
 * @param {Element} element @param {HTMLElement} probe
 * @returns {string | undefined}
 */
function backdrop(element, probe) {
  const { backgroundImage, backgroundColor } = getComputedStyle(element);
  if (backgroundImage !== "none") return undefined;
  const [red, green, blue, alpha] = channels(probe, backgroundColor, "srgb");
  if (alpha === 1) return backgroundColor;
  const root = element.getRootNode();
  const parent = element.parentElement ?? (root instanceof ShadowRoot ? root.host : null);
  const below = parent ? backdrop(parent, probe) : "Canvas";
  if (!below || alpha === 0) return below;
  return `color-mix(in srgb,color(srgb ${red} ${green} ${blue}) ${100 * alpha}%,${below})`;
}

/**
 * The colours that `--accent` would give on this background. This mirrors `Inks::branded` and `Shades::of_hue`
 * in `src/look`, which explain the numbers. A browser test checks that they agree.
 * @param {Oklab} page @param {Oklab} wanted @param {boolean} isDark
 * @returns {Record<string, Oklab>}
 */
function brandInks(page, wanted, isDark) {
  /** Bisects the lightness until the contrast with `base` is just `least`. @param {Oklab} hue */
  function against(hue, chroma = 0, turn = 0, least = 0, base = page) {
    const angle = Math.atan2(hue[2], hue[1]) + (turn * Math.PI) / 6;
    let [tooFaint, enough] = [base[0], isDark ? 1 : 0];
    for (let round = 10; round > 0; round--) {
      const middle = (tooFaint + enough) / 2;
      if (contrast(inGamut(middle, chroma, angle), base) >= least) enough = middle;
      else tooFaint = middle;
    }
    return inGamut(enough, chroma, angle);
  }
  /** @type {Oklab} */
  const band = [page[0] + 0.045 * ((isDark ? 1 : 0) - page[0]), page[1], page[2]];
  /** @param {number} least @param {Oklab} base */
  const legible = (least, base) =>
    contrast(wanted, base) >= least ? wanted : against(wanted, chromaOf(wanted), 0, least, base);
  const [accent, flash] = [legible(4.5, band), legible(3, page)];
  const chroma = chromaOf(accent);
  const quieter = Math.min(Math.max(0.65 * chroma, 0.1), 0.13);
  const turns = [-2, 2, -3, 3, -4, 4, -5, 5, 6];
  const choices = turns.map((turn) => against(accent, quieter, turn, isDark ? 8 : 5.5));
  /** @param {Oklab[]} taken */
  const unlike = (...taken) =>
    choices.find(([l, a, b]) =>
      taken.every((ink) => Math.hypot(l - ink[0], a - ink[1], b - ink[2]) >= 0.13),
    ) ?? accent;
  const second = unlike(accent);
  const least = Math.min(Math.max(contrast(flash, page) / 2, 1.8), 3.5);
  const inks = {
    accent,
    flash,
    "energy-9": against(accent, Math.min(0.055, chroma / 2.5), 0, least),
  };
  // A grey accent has no hue to derive other inks from, so it keeps the theme's.
  return 0.04 > chroma ? inks : { ...inks, second, active: unlike(accent, second) };
}

/** @param {Oklab} colour */
const chromaOf = ([, a, b]) => Math.hypot(a, b);

/** Reduces the chroma until the colour fits in sRGB. @returns {Oklab} */
function inGamut(lightness = 0, chroma = 0, angle = 0) {
  for (let share = 1; share > 0; share -= 1 / 32) {
    /** @type {Oklab} */
    const colour = [lightness, share * chroma * Math.cos(angle), share * chroma * Math.sin(angle)];
    if (linearRgb(colour).every((channel) => 0.5 >= Math.abs(channel - 0.5))) return colour;
  }
  return [lightness, 0, 0];
}

/** @param {Oklab} colour */
function linearRgb([l, a, b]) {
  const long = (l + 0.39634 * a + 0.2158 * b) ** 3;
  const medium = (l - 0.10556 * a - 0.06385 * b) ** 3;
  const short = (l - 0.08948 * a - 1.29149 * b) ** 3;
  return /** @type {const} */ ([
    4.07674 * long - 3.30771 * medium + 0.23097 * short,
    -1.26844 * long + 2.60976 * medium - 0.34132 * short,
    -0.0042 * long - 0.70342 * medium + 1.70762 * short,
  ]);
}

/** WCAG's contrast ratio. @param {Oklab[]} pair */
function contrast(...pair) {
  const levels = pair
    .map(linearRgb)
    .map(([r, g, b]) => 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05);
  return Math.max(...levels) / Math.min(...levels);
}
