// What has been chosen for one kind of picture, as plain data that the browser's history can hold.

import type { Kind, Settings } from "../protocol";

/** Settings that mean something only for the input that they were chosen for. */
const OF_INPUT = ["from", "register-a", "target", "at", "start", "mark", "scale", "duration"];
/** Settings that suit only one preset, still or moving. */
export const OF_VIEW = ["scale", "width", "duration"];
/** Settings that could reveal the digits that "No answer" hides. */
export const SPOILERS = ["from", "register-a"];

export interface Figure {
  kind: string;
  /** Most recently chosen first. The first that the preset allows is used. */
  formats: string[];
  settings: Settings;
  /** The prefixes that a tree was zoomed in from, outermost first. */
  zooms: string[];
  /** The `id` of the input that the settings were chosen for. */
  inputId: string;
}

/** Starts from a picture that suits this screen. They are ordinary settings, so the command shows them. */
export function newFigure(kind: Kind): Figure {
  const settings: Settings = {};
  const isCavern = kind.name === "animate";
  if (matchMedia("(max-width: 600px)").matches) settings.preset = "phone";
  else if (isCavern) settings.preset = "blog";
  // This lays the cells out like the digits in the text box.
  if (isCavern) settings.upright = "true";
  else if (matchMedia("(prefers-color-scheme: dark)").matches) settings.theme = "dark";
  return { kind: kind.name, formats: Object.keys(kind.formats), settings, zooms: [], inputId: "" };
}

/** The figure as it applies to an input. What was chosen for another input is left out. */
export function forInput(figure: Figure, inputId: string): Figure {
  if (figure.inputId === inputId) return figure;
  return { ...figure, settings: without(figure.settings, OF_INPUT), zooms: [], inputId };
}

export function without(settings: Settings, names: string[]): Settings {
  return Object.fromEntries(Object.entries(settings).filter(([name]) => !names.includes(name)));
}

export function toFront<T>(list: T[], item: T): [T, ...T[]] {
  return [item, ...list.filter((other) => other !== item)];
}
