// A worker. Its first message is the compiled module, and each one after is a call.

import type { FromWorker, ToWorker } from "../protocol";
import { type Listener, start } from "./engine";

const PROGRESS_EVERY_MS = 50;

let engine: ReturnType<typeof start> | undefined;
let lastProgress = 0;

function send(message: FromWorker, transfer: Transferable[] = []) {
  self.postMessage(message, { transfer });
}

const listener: Listener = {
  progress(fraction) {
    if (performance.now() - lastProgress >= PROGRESS_EVERY_MS) {
      lastProgress = performance.now();
      send({ progress: fraction });
    }
  },
  reply(json, bytes) {
    send(json.failure ? { failure: json.failure } : { result: { ...json, bytes } }, [bytes]);
  },
};

self.onmessage = async ({ data }: MessageEvent<ToWorker>) => {
  if ("module" in data) {
    engine = start(data.module, listener);
    return;
  }
  try {
    (await engine)?.(data.call);
  } catch (error) {
    // The module has trapped, as it does when memory runs out. The page replaces this worker.
    self.reportError(error);
  }
};
