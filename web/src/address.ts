// Keeps the figure on show in the address, after the #, which a browser sends to no server.

import type { Input, State } from "./state";

export function writeAddress(state: State) {
  const { kind, format, settings } = state.figure;
  const fields = new URLSearchParams({ figure: kind.name, format: format.name, ...settings });
  if (state.sharesInput) fields.set("input", state.input.text);
  history.replaceState(null, "", `#${fields}`);
}

/** Applies the address's figure and settings, and returns its input if it has one. */
export function readAddress(state: State): Input | undefined {
  const fields = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const { figure: kind, format, input, ...settings } = fields;
  const figure = state.figures.find((figure) => figure.kind.name === kind);
  if (!figure) return undefined;

  state.figure = figure;
  figure.settings = settings;
  figure.chooseFormat(format);
  state.sharesInput = input !== undefined;
  return input === undefined ? undefined : { text: input, fileName: null };
}
