// Fetches one of the page's own files, and explains a network failure.

import { refused } from "./engine";

export async function fetchFile(name: string): Promise<ArrayBuffer> {
  let why = "check your connection";
  try {
    const response = await fetch(name);
    // Some hosts answer any address with a page of their own.
    const isPage = response.headers.get("content-type")?.startsWith("text/html");
    if (response.ok && !isPage) return await response.arrayBuffer();
    why = `the site answered ${response.ok ? "with another page" : response.status}`;
  } catch {
    // The browser's own message names no cause, so it is not shown.
  }
  throw refused(`the file ${name} could not be fetched: ${why}`);
}
