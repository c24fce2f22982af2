// Detects which puzzle a text is for. It runs on the main thread, so that a paste can be stored with
// the right puzzle at once. An input is at most 300 kB, which takes a few milliseconds.

import type { Failure, Reading } from "./protocol";
import { start } from "./worker/engine";

export type Read = (text: string) => Reading | { puzzle?: undefined; failure: Failure };

export async function startReader(module: WebAssembly.Module): Promise<Read> {
  let result: unknown;
  const call = await start(module, {
    progress() {},
    reply(json) {
      result = json;
    },
  });
  return (text) => {
    const request = { method: "read" as const, text };
    call(request);
    return result as ReturnType<Read>;
  };
}
