// The default GIF and tree: the page's worker beside the binary on one thread, in one run.

import { execFileSync } from "node:child_process";
import type { FromWorker } from "../src/protocol";
import { BINARY, drawn, scratch, test, visit } from "./support";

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

    const request = { kind, format, settings: {}, text };
    const times = await page.evaluate(timeWorker, { request, runs: RUNS });
    const words = [kind, "--threads=1", scratch(`${kind}.${format}`)];
    // What it takes Node to start any process is not the binary's time.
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
