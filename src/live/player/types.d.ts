// What `src/live` gives the player. Lengths are in the units of a layout's SVG.

/** The custom element's name. It holds a checksum of the player, so two releases can share a page. */
declare const NAME: string;
/** The contents of controls.html and controls.css. */
declare const CONTROLS: string;
declare const CONTROL_STYLES: string;

/** The element's `data-live` attribute. */
interface Data {
  /** Tooltips, and the texts that the still does not show. Both are referred to by index. */
  words: string[];
  /** A label and a duration in milliseconds for each step. All layouts have the same steps. */
  labels: string[];
  delays: number[];
  /** The step that the still shows. Playback returns to it at the end. */
  opening: number;
  /** How many times to play, or null to loop. */
  plays: number | null;
  autoplay: boolean;
  /** One for each SVG. */
  layouts: Layout[];
  cavern: Cavern | null;
}

interface Layout {
  /**
   * Seven delta-coded lists, with an entry for each hotspot: its centre and size in tenths, the first
   * step that shows it, its index in `words`, and how many hotspots earlier its parent is, or 0.
   */
  spots: number[][];
  /** Where the cavern's cells are. */
  grid?: Box;
  /** Where the cavern's chart is, and the x of each step on it. */
  chart?: { box: Box; places: number[] } | null;
}

interface Cavern {
  columns: number;
  rows: number;
  /** One byte per cell per step: its kind minus its kind in the step before. Zlib-compressed, then Base64. */
  cells: string;
  /** The tooltip for each kind of cell. */
  kinds: Record<number, string>;
  /** The steps that end a generation. Empty unless other steps show waves. */
  stops: number[];
}

type Box = [left: number, top: number, width: number, height: number];

/** A hotspot. `x` and `y` are its centre, and `from` is the first step that shows it. */
interface Spot {
  x: number;
  y: number;
  width: number;
  height: number;
  from: number;
  parent?: Spot | undefined;
  tip(): string;
}

/** A layout with its SVG. */
interface View extends Layout {
  svg: SVGSVGElement;
  hotspots: Spot[];
  show(step: number): void;
}

/** The playback state, which is kept when the element is moved within the DOM. */
interface Progress {
  step: number;
  /** Whether it has been played or stepped yet. If so, it no longer autoplays. */
  hasMoved: boolean;
  /** Whether it shows the opening step because playback has not begun, or has ended. */
  isResting: boolean;
  isPlaying: boolean;
  playsLeft: number;
}

/** A figure that is in a page. */
interface Player {
  data: Data;
  progress: Progress;
  /** The outermost element in the shadow root. */
  figure: HTMLElement;
  /** The layout that is visible. */
  view: View;
  /** Aborted when the figure leaves the page. */
  signal: AbortSignal;
  redraw(): void;
}
