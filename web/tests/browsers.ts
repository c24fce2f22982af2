// Drives the system's Firefox and WebKitGTK, which Playwright cannot: it needs builds of its own.
//
// Firefox is spoken to in Marionette, and WebKit in WebDriver. The two have the same commands.

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const HOST = "127.0.0.1";
const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";
const PATIENCE_MS = 60_000;

/** Each command's path in WebDriver, after the session's. */
const PATHS = {
  Navigate: "/url",
  Back: "/back",
  Refresh: "/refresh",
  ExecuteScript: "/execute/sync",
  FindElement: "/element",
  ElementClick: "/element/ID/click",
};

type Send = (command: keyof typeof PATHS, body?: Record<string, unknown>) => Promise<unknown>;

export const BROWSERS = { firefox, webkit };

export class Browser {
  constructor(
    readonly send: Send,
    /** Ends every process that was started for it. */
    readonly close: () => Promise<void>,
  ) {}

  async visit(url: string) {
    await this.send("Navigate", { url });
  }

  /** The value of a JavaScript expression in the page, once any promise has settled. */
  evaluate<T>(expression: string): Promise<T> {
    return this.send("ExecuteScript", { script: `return ${expression}`, args: [] }) as Promise<T>;
  }

  /** Clicks as a user would. */
  async click(selector: string) {
    const found = await this.send("FindElement", { using: "css selector", value: selector });
    await this.send("ElementClick", { id: (found as Record<string, string>)[ELEMENT] });
  }
}

/** Its profile and its downloads go in `folder`. */
async function firefox(folder: string): Promise<Browser> {
  const port = await freePort();
  const preferences = {
    "marionette.port": port,
    "browser.download.folderList": 2,
    "browser.download.dir": folder,
    "browser.download.alwaysOpenPanel": false,
  };
  const lines = Object.entries(preferences).map(
    ([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`,
  );
  const profile = join(folder, "profile");
  mkdirSync(profile, { recursive: true });
  writeFileSync(join(profile, "user.js"), lines.join(""));
  const words = ["--headless", "--marionette", "--no-remote", "--profile", profile];
  return launch(process.env.FIREFOX ?? "firefox-esr", words, folder, async (child) => {
    const call = await marionette(await reach(port, child));
    await call("NewSession", { capabilities: {} });
    await call("SetWindowRect", { width: 1280, height: 900 });
    return call;
  });
}

/** A message is its length in bytes, a colon, and JSON. The first is a greeting. */
async function marionette(socket: Socket) {
  const chunks = socket[Symbol.asyncIterator]();
  let pending = Buffer.alloc(0);
  async function receive() {
    for (;;) {
      const start = pending.indexOf(":") + 1;
      const end = start + Number.parseInt(pending.toString("latin1", 0, start), 10);
      if (pending.length >= end) {
        const message = JSON.parse(pending.toString("utf8", start, end));
        pending = pending.subarray(end);
        return message;
      }
      const { value, done } = await chunks.next();
      if (done) throw new Error("Firefox closed its connection");
      pending = Buffer.concat([pending, value]);
    }
  }
  await receive();
  return async (command: string, body = {}) => {
    const json = JSON.stringify([0, 1, `WebDriver:${command}`, body]);
    socket.write(`${Buffer.byteLength(json)}:${json}`);
    const [, , error, result] = await receive();
    if (error) throw new Error(`${command}: ${error.error}: ${error.message}`);
    return result?.value;
  };
}

/** Its browser has no mode without a window, so it gets a display of its own. */
async function webkit(folder: string): Promise<Browser> {
  const port = await freePort();
  const words = ["--auto-servernum", "WebKitWebDriver", `--host=${HOST}`, `--port=${port}`];
  return launch("xvfb-run", words, folder, async (child) => {
    (await reach(port, child)).destroy();
    const post = async (path: string, body: object) => {
      const options = { method: "POST", body: JSON.stringify(body) };
      const response = await fetch(`http://${HOST}:${port}/session${path}`, options);
      const { value } = await response.json();
      if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
      return value;
    };
    const { sessionId } = await post("", { capabilities: {} });
    return (command, body = {}) =>
      post(`/${sessionId}${PATHS[command].replace("ID", String(body.id))}`, body);
  });
}

async function launch(
  program: string,
  words: string[],
  home: string,
  attach: (child: ChildProcess) => Promise<Send>,
): Promise<Browser> {
  mkdirSync(home, { recursive: true });
  const env = { ...process.env, HOME: home };
  // A process group of its own lets its children be ended with it.
  const child = spawn(program, words, { env, detached: true, stdio: "ignore" });
  await once(child, "spawn");
  const close = async () => {
    if (!child.pid || child.exitCode !== null) return;
    process.kill(-child.pid);
    await once(child, "exit");
  };
  try {
    return new Browser(await attach(child), close);
  } catch (error) {
    await close();
    throw error;
  }
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, HOST);
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** Connects to the port that `child` was told to listen on, once it does. */
async function reach(port: number, child: ChildProcess): Promise<Socket> {
  const deadline = Date.now() + PATIENCE_MS;
  while (child.exitCode === null && Date.now() < deadline) {
    const socket = connect(port, HOST);
    try {
      await once(socket, "connect");
      return socket;
    } catch {
      await sleep(200);
    }
  }
  throw new Error(`${child.spawnargs.join(" ")} never listened`);
}
