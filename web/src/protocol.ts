// The calls that crates/octoviz-web answers, and the messages that carry them to and from a worker.

export type Puzzle = "grid" | "program";

/** A setting of the library. */
export interface Key {
  name: string;
  help: string;
  type: "switch" | "choice" | "number" | "color" | "text" | "lines" | "font";
  slider: { min: number; max: number; step: number } | null;
  /** The words that a numeric field also accepts, such as `sync`. */
  words: string[];
  example: string | null;
  heading: string | null;
  common: boolean;
}

export type Motion = "still" | "moving" | "live";

/** A kind of picture. Its first format is the usual one. */
export interface Kind {
  name: string;
  puzzle: Puzzle;
  formats: Record<string, Motion>;
  keys: Key[];
}

export interface Catalogue {
  examples: Record<Puzzle, string>;
  kinds: Kind[];
  presets: string[];
  /** A few colours of each theme, as CSS. */
  swatches: Record<string, string[]>;
  maxInputBytes: number;
}

/** Values by their keys' names, as they would be typed after a flag. A list has one value per line. */
export type Settings = Record<string, string>;

/** Which of a figure's choices apply, according to the library. */
export interface Offer {
  /** The formats that the preset allows, most wanted first. */
  formats: [string, ...string[]];
  /** The settings, without those that have no effect here. */
  settings: Settings;
  /** The keys that apply, each with its current value unless that depends on the input. */
  controls: Record<string, { value: string | null; choices: string[] }>;
}

export interface Font {
  name: string;
  bytes: Uint8Array;
}

export interface PictureRequest {
  kind: string;
  settings: Settings;
  format: string;
  text: string;
  /** The input's file name in the command. An example needs no file. */
  inputName: string | null;
  fonts: Font[];
}

/** Lengths are in pixels. */
export interface Hotspot {
  x: number;
  y: number;
  width: number;
  height: number;
  name: string;
  details: string[];
  firstFrame: number;
}

export interface Picture {
  width: number;
  height: number;
  /** The width to show it at. */
  points: number;
  /** Not counting a poster frame. */
  frames: number;
  motion: Motion;
  mediaType: string;
  fileName: string;
  command: string;
  alt: string;
  caption: string;
  markdown: string;
  warnings: string[];
  /** Whether the check for seizures finished, and found nothing. */
  mayAutoplay: boolean;
  /** The values that the library chose for settings that were not given. */
  decided: Settings;
  hotspots: Hotspot[];
}

export interface Frame {
  width: number;
  height: number;
  delayMs: number;
  label: string | null;
  /** RGBA. */
  bytes: ArrayBuffer;
}

export interface Reading {
  puzzle: Puzzle;
  summary: string;
}

export interface Part {
  value: string;
  note: string;
}

export interface Failure {
  message: string;
  line: number | null;
  setting: string | null;
  /** The command to run instead, if the picture is only too large for a tab. */
  command: string | null;
  /** Whether the fallback font might have the characters that are missing. */
  lacksGlyphs?: boolean;
}

/** Each method's arguments and result. `frame` and `write` act on the picture that is open. */
export interface Methods {
  catalogue: [object, Catalogue];
  read: [{ text: string }, Reading];
  solve: [{ text: string; part: number }, Part];
  charge: [{ text: string; cell: string; by: number }, { text: string; change: string }];
  offer: [{ kind: string; settings: Settings; formats: string[] }, Offer];
  fallback: [{ fonts: [Font] }, object];
  open: [PictureRequest, Picture];
  frame: [{ index: number }, Frame];
  write: [object, { bytes: ArrayBuffer; warnings: string[] }];
}

export interface Call {
  method: keyof Methods;
  fonts?: Font[];
}

export type ToWorker = { module: WebAssembly.Module } | { call: Call };
export type FromWorker = { progress: number } | { result: object } | { failure: Failure };
