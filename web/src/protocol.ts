// The calls that crates/octoviz-web answers, and the messages that carry them to and from a worker.

export type Puzzle = "grid" | "program";

/** A setting of the library. A switch has no `valueName`. */
export interface Key {
  name: string;
  help: string;
  valueName: string | null;
  choices: string[];
  default: string | null;
  heading: string | null;
  common: boolean;
}

export interface Format {
  name: string;
  moves: boolean;
}

/** A kind of picture. Its first format is the usual one. */
export interface Kind {
  name: string;
  puzzle: Puzzle;
  formats: [Format, ...Format[]];
  keys: Key[];
}

export interface Catalogue {
  examples: Record<Puzzle, string>;
  kinds: Kind[];
  maxInputBytes: number;
}

/** Values by their keys' names, as they would be typed after a flag. */
export type Settings = Record<string, string>;

export interface PictureRequest {
  kind: string;
  settings: Settings;
  format: string;
  text: string;
  /** What the command calls the input. An example needs no file. */
  inputName: string | null;
  fontName: string | null;
  font: Uint8Array | null;
}

export interface Hotspot {
  x: number;
  y: number;
  width: number;
  height: number;
  name: string;
  details: string[];
}

export interface Picture {
  width: number;
  height: number;
  frames: number;
  mediaType: string;
  fileName: string;
  alt: string;
  markdown: string;
  warnings: string[];
  /** Whether it has the warning of seizures. */
  strobes: boolean;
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
  warning: string | null;
}

export interface Part {
  value: string;
  note: string;
}

export interface Failure {
  message: string;
  line: number | null;
  setting: string | null;
  tooLarge: boolean;
}

/** Each method's arguments and result. `frame` and `write` act on the picture that is open. */
export interface Methods {
  catalogue: [object, Catalogue];
  read: [{ text: string }, Reading];
  solve: [{ text: string }, { parts: [Part, Part] }];
  charge: [{ text: string; cell: string; by: number }, { text: string; change: string }];
  command: [PictureRequest, { command: string }];
  open: [PictureRequest, Picture];
  frame: [{ index: number }, Frame];
  write: [object, { bytes: ArrayBuffer; warnings: string[] }];
}

export interface Call {
  method: keyof Methods;
  font?: Uint8Array | null;
}

export type ToWorker = { module: WebAssembly.Module } | { call: Call };
export type FromWorker = { progress: number } | { result: object } | { failure: Failure };
