// The JavaScript half of the boundary in crates/octoviz-web/src/boundary.rs.

import type { Call, Failure } from "../protocol";

interface Exports {
  memory: WebAssembly.Memory;
  reserve(length: number): number;
  run(): void;
}

export interface Listener {
  progress(fraction: number): void;
  reply(json: { failure?: Failure }, bytes: ArrayBuffer): void;
}

/** Starts the module, and returns the function that makes a call. Its results go to `listener`. */
export async function start(module: WebAssembly.Module, listener: Listener) {
  // An address arrives as a signed number, and growing the memory replaces its buffer.
  const view = (address: number, length: number) =>
    new Uint8Array(wasm.memory.buffer, address >>> 0, length);

  function reply(json: number, jsonLength: number, bytes: number, bytesLength: number) {
    const text = new TextDecoder().decode(view(json, jsonLength));
    listener.reply(JSON.parse(text), view(bytes, bytesLength).slice().buffer);
  }

  const page = { reply, progress: listener.progress };
  const instance = await WebAssembly.instantiate(module, { page });
  const wasm = instance.exports as unknown as Exports;

  return ({ fonts = [], ...rest }: Call) => {
    const call = { ...rest, fonts: fonts.map(({ name }) => name) };
    const json = new TextEncoder().encode(JSON.stringify(call, wellFormed));
    for (const part of [json, ...fonts.map(({ bytes }) => bytes)]) {
      view(wasm.reserve(part.length), part.length).set(part);
    }
    wasm.run();
  };
}

/** A JavaScript string may hold a lone surrogate, which a Rust string cannot. */
function wellFormed(_key: string, value: unknown) {
  return typeof value === "string" ? value.toWellFormed() : value;
}
