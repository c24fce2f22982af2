// One setting as a labelled control, of the sort that its key calls for.

import { afterTyping, label, make } from "../dom";
import type { Figure } from "../figure";
import type { Key } from "../protocol";
import type { State } from "../state";

export interface Control {
  element: HTMLElement;
  field: HTMLInputElement | HTMLSelectElement;
  /** Shows the setting's present value. */
  update(): void;
}

type Field = Omit<Control, "element"> & { beside?: HTMLElement };

export function control(key: Key, state: State, onChange: () => void): Control {
  const { field, update, beside } = fieldFor(key, state, onChange);
  field.id = `setting-${key.name}`;
  const help = make("small", { id: `${field.id}-help` }, key.help);
  field.setAttribute("aria-describedby", help.id);
  const name = make("label", { htmlFor: field.id }, label(key.name));
  const className = field.type === "checkbox" ? "setting switch" : "setting";
  const value = beside ? make("span", { className: "pair" }, field, beside) : field;
  return { element: make("div", { className }, name, value, help), field, update };
}

function fieldFor(key: Key, state: State, onChange: () => void): Field {
  const { figure } = state;
  if (key.name === "font") return fontPicker(state, onChange);
  if (key.choices.length > 0) {
    const choices = key.choices.map((choice) => new Option(choice));
    return menu(key, figure, choices, onChange);
  }
  if (key.valueName !== null) return textField(key, figure, onChange);
  // A switch with an opposite may be on although it is not set.
  if (figure.key(`no-${key.name}`)) {
    return menu(key, figure, [new Option("on", "true"), new Option("off", "false")], onChange);
  }
  return checkbox(key, figure, onChange);
}

/** The library's default, unless a preset may have changed it. */
function knownDefault(key: Key, figure: Figure): string | null {
  return figure.settings.preset ? null : key.default;
}

function menu(key: Key, figure: Figure, choices: HTMLOptionElement[], onChange: () => void): Field {
  const unset = new Option("", "");
  const field = make("select", {}, unset, ...choices);
  field.onchange = () => {
    figure.set(key.name, field.value);
    onChange();
  };
  const update = () => {
    const usual = knownDefault(key, figure);
    unset.text = usual ? `${usual} (default)` : "default";
    field.value = figure.settings[key.name] ?? "";
  };
  return { field, update };
}

function textField(key: Key, figure: Figure, onChange: () => void): Field {
  const field = make("input", { type: "text", spellcheck: false, autocapitalize: "off" });
  const changed = afterTyping(onChange);
  const take = (value: string) => {
    figure.set(key.name, value);
    changed();
  };
  field.oninput = () => take(field.value);
  const update = () => {
    field.placeholder = knownDefault(key, figure) ?? "";
    const value = figure.settings[key.name] ?? "";
    if (field.value !== value) field.value = value;
  };
  if (key.valueName !== "COLOUR") return { field, update };

  const well = make("input", { type: "color", ariaLabel: `Pick the ${key.name}` });
  well.oninput = () => {
    field.value = well.value;
    take(well.value);
  };
  return { field, update, beside: well };
}

function checkbox(key: Key, figure: Figure, onChange: () => void): Field {
  const field = make("input", { type: "checkbox" });
  field.onchange = () => {
    figure.set(key.name, field.checked ? "true" : "");
    onChange();
  };
  const update = () => {
    field.checked = figure.settings[key.name] === "true";
  };
  return { field, update };
}

/** One font serves every figure. */
function fontPicker(state: State, onChange: () => void): Field {
  const field = make("input", { type: "file", accept: ".ttf,.otf,.ttc" });
  const remove = make("button", { type: "button", ariaLabel: "Remove the font" }, "×");
  field.onchange = async () => {
    const file = field.files?.[0];
    state.font = file ? { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) } : null;
    onChange();
  };
  remove.onclick = () => {
    state.font = null;
    onChange();
    field.focus();
  };
  const update = () => {
    remove.hidden = !state.font;
    if (!state.font) field.value = "";
  };
  return { field, update, beside: remove };
}
