// Times the default GIF and tree in the page's worker and in the binary on one thread. Also times seeking.

import { execFileSync } from "node:child_process";
import type { FromWorker } from "../src/protocol";
import { BINARY, drawn, grid, scratch, test, visit } from "./support";

const RUNS = 21;
const PICTURES = [
  { kind: "animate", format: "gif" },
  { kind: "tree", format: "png" },
];

/** Runs in the page. Returns the milliseconds that each run took to plan and write the file. */
async function timeWorker({ request, runs }: { request: object; runs: number }) {
  const module = await WebAssembly.compile(await (await fetch("octoviz.wasm")).arrayBuffer());
  const worker = new Worker("worker.js", { type: "module" });
  worker.postMessage({ module });
  const call = (call: object) =>
    new Promise((resolve, reject) => {
      worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        if ("failure" in data) reject(new Error(data.failure.message));
        if ("result" in data) resolve(data.result);
      };
      worker.postMessage({ call });
    });

  await call({ method: "catalogue" });
  const times = [];
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    await call({ method: "open", ...request });
    await call({ method: "write" });
    times.push(performance.now() - start);
  }
  worker.terminate();
  return times;
}

function timeProgram(program: string, words: string[]): number {
  const times = [];
  for (let run = 0; run < RUNS; run++) {
    const start = performance.now();
    execFileSync(program, words, { stdio: "ignore" });
    times.push(performance.now() - start);
  }
  return median(times);
}

function median(times: number[]): number {
  return times.toSorted((a, b) => a - b)[times.length >> 1] ?? Number.NaN;
}

test("the page beside the binary", async ({ page }) => {
  const rows = [];
  for (const { kind, format } of PICTURES) {
    await visit(page, { figure: kind });
    await drawn(page, `octoviz ${kind}`);
    const text = await page.locator("#input").inputValue();
    // A page of the same origin that does no work of its own.
    await page.goto("icon.svg");

    const request = { kind, format, settings: {}, text, fonts: [] };
    const times = await page.evaluate(timeWorker, { request, runs: RUNS });
    const words = [kind, "--threads=1", scratch(`${kind}.${format}`)];
    // Subtract the time that Node takes to start any process.
    const binary = timeProgram(BINARY, words) - timeProgram("true", []);
    const round = (value = Number.NaN) => Number(value.toFixed(1));
    rows.push({
      picture: `${kind}.${format}`,
      "binary, ms": round(binary),
      "page, ms": round(median(times)),
      "times the binary": round(median(times) / binary),
      "page's first run, ms": round(times[0]),
    });
  }
  console.table(rows);
});

/** Runs in the page. Returns the milliseconds from moving the scrubber to seeing each frame. */
async function timeSeeks(frames: number[]) {
  const scrubber = document.getElementById("scrubber") as HTMLInputElement;
  const times = [];
  for (const frame of frames) {
    const start = performance.now();
    await new Promise((shown) => {
      new MutationObserver(shown).observe(scrubber, { attributeFilter: ["aria-valuetext"] });
      scrubber.valueAsNumber = frame;
      scrubber.dispatchEvent(new Event("input"));
    });
    times.push(performance.now() - start);
  }
  return times;
}

test("seeking beside stepping", async ({ page }) => {
  const rows = [];
  const figures: Record<string, string>[] = [
    { figure: "animate", generations: "5000", input: grid(1, 100) },
    { figure: "animate", preset: "blog" },
    { figure: "tree", format: "gif" },
    { figure: "trace", format: "gif" },
  ];
  for (const fields of figures) {
    await visit(page, fields);
    await drawn(page, `octoviz ${fields.figure}${fields.preset ? " --preset" : ""}`);
    const last = Number(await page.locator("#scrubber").getAttribute("max"));
    const time = async (frames: number[]) => median(await page.evaluate(timeSeeks, frames));
    const runs = Array.from({ length: RUNS }, (_, run) => run + 1);
    rows.push({
      picture: await page.locator("#command").textContent(),
      "first seek, ms": Math.round(await time([last - 1])),
      "next frame, ms": (await time(runs)).toFixed(1),
      "any frame, ms": (
        await time(runs.map((run) => Math.floor(last * ((run * 0.618) % 1))))
      ).toFixed(1),
    });
  }
  console.table(rows);
});
