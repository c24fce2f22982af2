// The library, in a worker. It does one job at a time, and a new job cancels the previous one.
//
// A busy worker cannot receive a message, and a static host cannot enable shared memory.
// So work is cancelled by ending its worker. Another starts from the module that is already compiled.

import type { Failure, FromWorker, Methods, ToWorker } from "./protocol";

const TRAPPED = "the work stopped, most likely for want of memory";

/** What a job's calls throw once it is cancelled. */
export class Cancelled extends Error {}

/** What a call throws when the library refuses it. */
export class Refused extends Error {
  constructor(readonly failure: Failure) {
    super(failure.message);
  }
}

export type Job = <M extends keyof Methods>(
  method: M,
  call: Methods[M][0],
  onProgress?: (fraction: number) => void,
) => Promise<Methods[M][1]>;

interface Waiting {
  resolve(result: object): void;
  reject(error: Error): void;
  onProgress: ((fraction: number) => void) | undefined;
}

/** All that a worker needs, fetched once, so that starting one never waits on the network. */
export interface Library {
  module: WebAssembly.Module;
  workerUrl: string;
}

export function refused(message: string): Refused {
  return new Refused({ message, line: null, setting: null, command: null });
}

export class Engine {
  #worker: Worker | undefined;
  /** The calls not yet answered, oldest first. */
  #waiting: Waiting[] = [];
  #job = 0;

  constructor(private readonly library: Library) {}

  /** Cancels the last job, and returns the function that makes the new one's calls. */
  begin(): Job {
    this.cancel();
    const job = this.#job;
    return (method, call, onProgress) =>
      new Promise((resolve, reject) => {
        if (job !== this.#job) throw new Cancelled();
        this.#waiting.push({ resolve, reject, onProgress });
        this.#send({ call: { ...call, method } });
      });
  }

  cancel() {
    this.#job += 1;
    if (this.#waiting.length > 0) this.#stop(new Cancelled());
  }

  #stop(reason: Error) {
    if (this.#worker) this.#worker.onmessage = null;
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const call of this.#waiting.splice(0)) call.reject(reason);
  }

  #send(message: ToWorker) {
    if (!this.#worker) {
      this.#worker = new Worker(this.library.workerUrl, { type: "module" });
      this.#worker.onmessage = ({ data }) => this.#receive(data);
      this.#worker.onerror = () => this.#stop(refused(TRAPPED));
      this.#send({ module: this.library.module });
    }
    this.#worker.postMessage(message);
  }

  #receive(message: FromWorker) {
    if ("progress" in message) {
      this.#waiting[0]?.onProgress?.(message.progress);
    } else if ("failure" in message) {
      this.#waiting.shift()?.reject(new Refused(message.failure));
    } else {
      this.#waiting.shift()?.resolve(message.result);
    }
  }
}

/** The failure behind an error, or nothing if its job was cancelled. Any other error is a bug. */
export function failureOf(error: unknown): Failure | undefined {
  if (error instanceof Refused) return error.failure;
  if (error instanceof Cancelled) return undefined;
  throw error;
}
