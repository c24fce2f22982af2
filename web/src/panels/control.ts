// One setting as a labelled control, whose type depends on its key. It shows the value in force.

import { Choice } from "../choice";
import { make, say } from "../dom";
import type { Key } from "../protocol";
import type { Store } from "../state/store";
import { label } from "../words";

/** Placeholders for settings whose default is not a single value. */
const UNSET: Record<string, string> = {
  at: "chosen for you",
  colors: "the theme’s",
  delay: "as each step needs",
  depth: "all",
  duration: "as needed",
  from: "the whole tree",
  "max-bytes": "no limit",
  "max-generations": "a few seconds’",
  "register-a": "the answer",
  target: "the program",
  title: "the picture’s own",
};

/** `value` is `null` if the setting has no single current value. */
type Show = (value: string | null, choices: string[]) => void;

interface Field {
  /** The label points at the first of these. */
  parts: [HTMLElement, ...HTMLElement[]];
  show: Show;
}

export class Control {
  readonly element: HTMLElement;
  readonly #field: Field;
  readonly #clear: HTMLButtonElement;
  readonly #error = make("p", { className: "error", role: "alert" });

  constructor(
    private readonly key: Key,
    private readonly store: Store,
  ) {
    this.#field = key.name === "theme" ? swatches(key, store) : FIELDS[key.type](key, store);
    const [main] = this.#field.parts;
    main.id = `setting-${key.name}`;
    this.#error.id = `${main.id}-error`;
    const help = make("small", { id: `${main.id}-help` }, key.help);
    main.setAttribute("aria-describedby", `${this.#error.id} ${help.id}`);
    const name = make("label", { htmlFor: main.id }, label(key.name));
    const ariaLabel = `Clear ${label(key.name)}`;
    this.#clear = make("button", { className: "close", ariaLabel, title: ariaLabel }, "×");
    this.#clear.onclick = () => {
      if (key.type === "font") store.fonts = [];
      else store.set(key.name, null);
    };
    const className = key.type === "switch" ? "setting switch" : "setting";
    const parts = [name, ...this.#field.parts, this.#clear, this.#error, help];
    this.element = make("div", { className }, ...parts);
  }

  show(given: string | undefined, inForce: string | null, choices: string[]) {
    const isGiven = this.key.type === "font" ? this.store.fonts.length > 0 : given !== undefined;
    this.element.classList.toggle("given", isGiven);
    this.#field.show(given ?? inForce, choices);
  }

  blame(words: string) {
    say(this.#error, words);
    this.#field.parts[0].ariaInvalid = String(words !== "");
  }
}

const FIELDS: Record<Key["type"], (key: Key, store: Store) => Field> = {
  switch: checkbox,
  choice: menu,
  number: numberField,
  color: colorField,
  text: textField,
  lines: textField,
  font: fontPicker,
};

function checkbox(key: Key, store: Store): Field {
  const box = make("input", { type: "checkbox" });
  // A switch that has a `no-` form may be on by default.
  const off = store.kind.keys.some(({ name }) => name === `no-${key.name}`) ? "false" : null;
  box.onchange = () => store.set(key.name, box.checked ? "true" : off);
  const show: Show = (value) => {
    box.checked = value === "true";
  };
  return { parts: [box], show };
}

function menu(key: Key, store: Store): Field {
  const select = make("select");
  select.onchange = () => store.set(key.name, select.value || null);
  const show: Show = (value, choices) => {
    const values = [...new Set([...choices, value ?? ""])];
    if (values.join() !== Array.from(select.options, (option) => option.value).join()) {
      select.replaceChildren(...values.map((choice) => new Option(choice || "as fits", choice)));
    }
    select.value = value ?? "";
  };
  return { parts: [select], show };
}

function swatches(key: Key, store: Store): Field {
  const row = make("div", { className: "swatches", ariaLabel: label(key.name) });
  const choice = new Choice(row, (theme) => store.set(key.name, theme));
  const option = (theme: string) => {
    const colors = (store.catalogue.swatches[theme] ?? []).map((color) => {
      const patch = make("i");
      patch.style.background = color;
      return patch;
    });
    return { value: theme, content: [make("span", {}, ...colors), theme] };
  };
  return { parts: [row], show: (value, choices) => choice.show(choices.map(option), value ?? "") };
}

function textField(key: Key, store: Store): Field {
  const box =
    key.type === "lines" ? make("textarea", { rows: 2 }) : make("input", { type: "text" });
  Object.assign(box, { spellcheck: false, autocapitalize: "off", autocomplete: "off" });
  let isEmptied = false;
  box.oninput = () => {
    isEmptied = box.value === "";
    store.set(key.name, box.value || null, true);
  };
  box.onblur = () => {
    if (isEmptied) store.onChange(false);
    isEmptied = false;
  };
  const show: Show = (value) => {
    const example = key.example ? `e.g. ${key.example}` : "";
    box.placeholder = value ?? UNSET[key.name] ?? example;
    if (value === "") box.placeholder = "none";
    // Do not refill a field with its default while the user is clearing it.
    if (!isEmptied && box.value !== (value ?? "")) box.value = value ?? "";
  };
  // A blank title leaves the heading out.
  const words =
    key.name === "title"
      ? { "no heading": "" }
      : Object.fromEntries(key.words.map((word) => [word, word]));
  const chips = Object.entries(words).map(([name, value]) =>
    make("button", { onclick: () => store.set(key.name, value) }, name),
  );
  if (chips.length === 0) return { parts: [box], show };
  return { parts: [box, make("div", { className: "chips" }, ...chips)], show };
}

function numberField(key: Key, store: Store): Field {
  const { parts, show } = textField(key, store);
  if (!key.slider) return { parts, show };
  const { max } = key.slider;
  const slider = make("input", { type: "range", ariaLabel: `${label(key.name)} slider` });
  Object.assign(slider, key.slider);
  slider.oninput = () => {
    store.set(key.name, slider.value, true);
    show(slider.value, []);
  };
  const [box, ...chips] = parts;
  const showBoth: Show = (value) => {
    show(value, []);
    const number = Number.parseFloat(value ?? "");
    slider.classList.toggle("idle", Number.isNaN(number));
    slider.valueAsNumber = Number.isNaN(number) ? max : number;
  };
  return { parts: [box, slider, ...chips], show: showBoth };
}

function colorField(key: Key, store: Store): Field {
  const { parts, show } = textField(key, store);
  const well = make("input", { type: "color", ariaLabel: `Pick the ${key.name}` });
  well.oninput = () => store.set(key.name, well.value, true);
  const showBoth: Show = (value) => {
    show(value, []);
    // A colour input takes only hex, and a canvas converts any CSS colour to that.
    const pen = make("canvas").getContext("2d");
    if (pen) pen.fillStyle = value ?? "";
    if (/^#.{6}$/.test(String(pen?.fillStyle))) well.value = String(pen?.fillStyle);
  };
  return { parts: [...parts, well], show: showBoth };
}

function fontPicker(_key: Key, store: Store): Field {
  const accept = ".ttf,.otf,.ttc,.woff,.woff2";
  const picker = make("input", { type: "file", accept, multiple: true, className: "unseen" });
  const names = make("button", { tabIndex: -1, onclick: () => picker.click() });
  picker.onchange = async () => {
    const read = async (file: File) => ({
      name: file.name,
      bytes: new Uint8Array(await file.arrayBuffer()),
    });
    const added = await Promise.all(Array.from(picker.files ?? [], read));
    picker.value = "";
    store.fonts = [...store.fonts, ...added];
  };
  const show = () => say(names, store.fonts.map(({ name }) => name).join(", ") || "Add fonts…");
  return { parts: [picker, names], show };
}
