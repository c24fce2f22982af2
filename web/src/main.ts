// Fetches the library, asks it what it can do, and starts the page.

import { App } from "./app";
import { find, make } from "./dom";
import { Engine, Refused } from "./engine";
import { fetchFile } from "./fetch";
import { startReader } from "./reader";
import { Store } from "./state/store";
import { sentence } from "./words";

const loading = find("loading", HTMLElement);
try {
  // Not every static host gives the media type that streaming compilation insists on.
  const [wasm, worker] = await Promise.all([fetchFile("octoviz.wasm"), fetchFile("worker.js")]);
  const library = {
    module: await WebAssembly.compile(wasm),
    workerUrl: URL.createObjectURL(new Blob([worker], { type: "text/javascript" })),
  };
  const planner = new Engine(library);
  const catalogue = await planner.begin()("catalogue", {});
  new App(new Store(catalogue, await startReader(library.module)), planner, library);
  loading.hidden = true;
  document.body.className = "";
} catch (error) {
  loading.className = "error";
  loading.textContent =
    error instanceof Refused
      ? `${sentence(error.message)} `
      : `The page could not start. It needs a browser from 2024 or later. ${error} `;
  loading.append(make("button", { onclick: () => location.reload() }, "Try again"));
}
