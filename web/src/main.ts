// Fetches the library, asks it what it can do, and starts the page.

import { App } from "./app";
import { find } from "./dom";
import { Engine } from "./engine";
import { State } from "./state";

const loading = find("loading", HTMLElement);
try {
  // Not every static host gives the media type that streaming compilation insists on.
  const response = await fetch("octoviz.wasm");
  if (!response.ok) throw new Error(`octoviz.wasm: ${response.status} ${response.statusText}`);
  const module = await WebAssembly.compile(await response.arrayBuffer());

  const reader = new Engine(module);
  const app = new App(new State(await reader.begin()("catalogue", {})), reader, module);
  addEventListener("hashchange", () => app.followAddress());
  app.followAddress();
  loading.hidden = true;
  find("app", HTMLElement).hidden = false;
} catch (error) {
  loading.className = "error";
  loading.textContent = `The page could not start. It needs a browser from 2024 or later. ${error}`;
}
