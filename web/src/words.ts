// The page's names for the library's settings and formats, and its messages reworded to use them.

import type { Key, Kind } from "./protocol";

const LABELS: Record<string, string> = {
  animate: "Animation",
  tree: "Search tree",
  blog: "Column",
  at: "Generations shown",
  colors: "Energy colours",
  delay: "Delay (ms)",
  duration: "Duration (s)",
  fps: "Frames a second",
  from: "Branch",
  hold: "Hold (ms)",
  mark: "Marks",
  font: "Fonts",
  "max-bytes": "Largest file",
  preset: "Made for",
  "register-a": "Register A",
  waves: "By wave",
};

/** Replaces help that explains command-line syntax. */
const HELP: Record<string, string> = {
  generations: "How many to show, or a word for where to stop",
  mark: "Your own words at a generation, a pass or a node’s prefix, one to a line",
  font: "Your site’s regular, bold and monospace, as TTF, OTF, WOFF or WOFF2",
  title: "A heading of your own",
};

/** A field shows its value in force, so its help need not give a default. */
export function help(key: Key, kind: Kind | undefined): string {
  return sentence(HELP[key.name] ?? key.help.replace(/ \[default:.*/, ""), kind);
}

/** A name such as `max-steps`, as a label. */
export function label(name: string): string {
  return LABELS[name] ?? capitalised(name.replaceAll("-", " "));
}

/** A label, without its unit, as a sentence quotes it. */
export function quoted(name: string): string {
  return `“${label(name).replace(/ \(.*/, "")}”`;
}

export function formatName(format: string): string {
  return format === "webp" ? "WebP" : format.toUpperCase();
}

/** A library message as a sentence, with flags replaced by the labels of their controls. */
export function sentence(message: string, kind?: Kind): string {
  const isKey = (name: string) => kind?.keys.some((key) => key.name === name);
  const words = message
    .replace(/^invalid value (".*") for --[a-z-]+: /s, "$1 will not do: ")
    .replace(/--([a-z][a-z-]*)/g, (flag, name) => (isKey(name) ? quoted(name) : flag))
    .replace(/\bwrite (?:an? )?(?=\.[a-z])/g, "choose ")
    .replace(/(?<=^| )\.(gif|a?png|webp|svg|html)\b/g, (_, format) => formatName(format))
    .replace(/\b(gif|a?png|webp|svg)\b(?![./])(?<![./]\w+)/g, formatName);
  return capitalised(words) + (/[.?!]$/.test(words) ? "" : ".");
}

function capitalised(words: string): string {
  return words.charAt(0).toUpperCase() + words.slice(1);
}
