// What has been chosen for one kind of picture: its format and its settings.

import type { Format, Key, Kind, Settings } from "./protocol";

/** The page is a column of 720 pixels only from this width up. */
const NARROW = "(max-width: 600px)";

export class Figure {
  format: Format;
  settings: Settings = {};

  constructor(readonly kind: Kind) {
    this.format = kind.formats[0];
    this.reset();
  }

  /** Starts from a picture that suits this screen. These are choices, and the command shows them. */
  reset() {
    this.settings = {};
    this.format = this.kind.formats[0];
    this.choose("preset", matchMedia(NARROW).matches ? "phone" : "blog");
    // Cells then stand where their digits do in the text box.
    if (this.key("upright")) this.set("upright", "true");
    if (matchMedia("(prefers-color-scheme: dark)").matches && this.value("theme") === "light") {
      this.set("theme", "dark");
    }
  }

  key(name: string): Key | undefined {
    return this.kind.keys.find((key) => key.name === name);
  }

  /** The value that is set, or else the library's default, or else nothing. */
  value(name: string): string {
    return this.settings[name] ?? this.key(name)?.default ?? "";
  }

  /** An empty value leaves it to the library. */
  set(name: string, value: string) {
    if (value === "") delete this.settings[name];
    else this.settings[name] = value;
  }

  /** As `set`, but the default goes without saying. */
  choose(name: string, value: string) {
    this.set(name, value === this.key(name)?.default ? "" : value);
  }

  /** Whether it is an animation in every format, as a cavern is. */
  get alwaysMoves(): boolean {
    return this.kind.formats[0].moves;
  }

  /** A card is a still, so choosing one changes the format, and leaving it changes it back. */
  choosePreset(preset: string) {
    const wasCard = this.value("preset") === "card";
    this.choose("preset", preset);
    if (preset === "card" && this.format.moves) this.chooseMotion(false);
    if (wasCard && this.alwaysMoves) this.chooseMotion(true);
  }

  chooseMotion(moves: boolean) {
    this.chooseFormat(this.kind.formats.find((format) => format.moves === moves)?.name);
  }

  chooseFormat(name: string | null | undefined) {
    this.format = this.kind.formats.find((format) => format.name === name) ?? this.format;
    if (this.format.moves && this.value("preset") === "card") this.choose("preset", "blog");
  }
}
