// Playback: the buttons, the slider, dragging along a cavern's chart, and autoplay.

import { cheapest, cover, find, locate } from "./dom.js";

/** The shortest time that a generation is shown for, when its waves are skipped. */
const GENERATION_MS = 150;
/** The shortest time that the last step is shown for, before playback returns to `data.opening`. */
const ENDING_MS = 1000;
/** A finger must move this many pixels sideways to drag. Until then it may be starting a scroll. */
const DRAG_PIXELS = 10;

/**
 * @param {Player} player
 * @returns {() => void} To call after each redraw.
 */
export function addControls(player) {
  const { data, figure, progress, signal } = player;
  const controls = find(figure, ".ov-controls", HTMLElement);
  const play = find(figure, ".ov-play", HTMLButtonElement);
  const slider = find(figure, "[type=range]", HTMLInputElement);
  const byWave = find(figure, "[type=checkbox]", HTMLInputElement);
  const label = find(figure, ".ov-label", HTMLElement);
  const scrubber = find(figure, ".ov-scrubber", HTMLElement);
  const stops = data.cavern?.stops ?? [];
  const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  let isVisible = false;
  let timer = 0;

  const steps = () => (byWave.checked ? [...data.labels.keys()] : stops);
  const next = () => steps().find((step) => step > progress.step);
  const back = () => go(steps().findLast((step) => progress.step > step));
  const forward = () => go(next() ?? 0);

  /** Shows a step. If `isPlaying`, it also schedules the next. */
  function go(step = progress.step, isPlaying = false, isResting = false) {
    clearTimeout(timer);
    Object.assign(progress, { step, isPlaying, isResting, hasMoved: true });
    // Do not announce the label during playback, since a screen reader could not keep up.
    label.setAttribute("aria-live", isPlaying ? "off" : "polite");
    player.redraw();
    if (!isPlaying || !isVisible || document.hidden) return;
    const delay = Math.max(data.delays[step] ?? 0, byWave.checked ? 0 : GENERATION_MS);
    if (next() !== undefined) timer = setTimeout(() => go(next(), true), delay);
    else if (progress.playsLeft > 1)
      timer = setTimeout(playFromStart, delay, progress.playsLeft - 1);
    else timer = setTimeout(() => go(data.opening, false, true), Math.max(delay, ENDING_MS));
  }

  function playFromStart(plays = data.plays ?? Infinity) {
    progress.playsLeft = plays;
    go(0, true);
  }

  function onVisibility() {
    if (progress.isPlaying) go(progress.step, true);
    if (!data.autoplay || progress.hasMoved || reducedMotion.matches) return;
    if (isVisible) if (!document.hidden) playFromStart();
  }
  const observer = new IntersectionObserver(
    (entries) => {
      isVisible = entries.at(-1)?.isIntersecting ?? false;
      onVisibility();
    },
    // A sliver at the edge of the window does not count as visible.
    { rootMargin: "-15% 0px" },
  );
  observer.observe(figure);
  document.addEventListener("visibilitychange", onVisibility, { signal });
  reducedMotion.addEventListener("change", () => !reducedMotion.matches || go(), { signal });
  signal.addEventListener("abort", () => {
    observer.disconnect();
    clearTimeout(timer);
  });

  play.onclick = () => {
    isVisible = true;
    if (progress.isPlaying) go();
    else if (progress.isResting || next() === undefined) playFromStart();
    else go(progress.step, true);
  };
  find(figure, ".ov-back", HTMLButtonElement).onclick = back;
  find(figure, ".ov-next", HTMLButtonElement).onclick = forward;
  controls.onkeydown = ({ key, target, altKey }) => {
    if (target === slider || altKey) return;
    if (key === "ArrowLeft") back();
    if (key === "ArrowRight") forward();
  };
  slider.max = `${data.labels.length - 1}`;
  // Chromium moves a slider as soon as a finger lands on it, although that may be the start of a scroll.
  let isLanding = false;
  for (const type of ["touchstart", "touchmove", "touchend", "touchcancel"]) {
    slider.addEventListener(type, () => (isLanding = type === "touchstart"), { passive: true });
  }
  slider.oninput = () => {
    const wanted = slider.valueAsNumber;
    if (isLanding) player.redraw();
    else if (wanted > progress.step) go(steps().find((step) => step >= wanted));
    else go(steps().findLast((step) => wanted >= step));
  };
  find(figure, ".ov-waves", HTMLElement).hidden = stops.length === 0;

  // If there is a chart, dragging on it seeks. The slider stays, invisible, for keyboards and screen readers.
  if (player.view.chart) scrubber.append(slider);
  else scrubber.remove();
  addDragging(scrubber, (event) => {
    const { x } = locate(player.view.svg, event);
    go(cheapest(steps(), (step) => Math.abs((player.view.chart?.places[step] ?? 0) - x)));
    slider.focus({ preventScroll: true });
  });

  return () => {
    const { chart, svg } = player.view;
    const words = data.labels[progress.step] ?? "";
    const action = progress.isPlaying ? "Pause" : "Play";
    if (play.textContent !== action) play.textContent = action;
    if (label.textContent !== words) label.textContent = words;
    slider.value = `${progress.step}`;
    slider.setAttribute("aria-valuetext", words);
    if (!chart) return;
    const [left, , width] = chart.box;
    cover(scrubber, svg, chart.box);
    scrubber.style.setProperty("--ov-at", `${((chart.places[progress.step] ?? 0) - left) / width}`);
  };
}

/**
 * Calls `seek` for a click or a tap, and throughout a drag, but never for a scroll.
 * @param {HTMLElement} area @param {(event: MouseEvent) => void} seek
 */
function addDragging(area, seek) {
  let start = { clientX: 0, clientY: 0 };
  let isDragging = false;
  /** @param {PointerEvent} event */
  function drag(event) {
    // No tooltip should open over the chart.
    event.stopPropagation();
    if (event.buttons !== 1) return;
    const upOrDown = Math.abs(event.clientY - start.clientY);
    isDragging ||= Math.abs(event.clientX - start.clientX) > Math.max(DRAG_PIXELS, upOrDown);
    if (isDragging) seek(event);
  }
  area.onpointerdown = (event) => {
    start = event;
    isDragging = event.pointerType !== "touch";
    area.setPointerCapture(event.pointerId);
    drag(event);
  };
  area.onpointermove = drag;
  area.onclick = (event) => event.target !== area || seek(event);
  // By default, a press would take the focus away from the slider.
  area.onmousedown = (event) => event.preventDefault();
}
