// A figure as the part of an address after the #, which a browser sends to no server.

import type { Settings } from "../protocol";

export interface Link {
  kind: string;
  format: string;
  settings: Settings;
  /** The checksum of the input that it was made for. Links from early releases have none. */
  inputId?: string | undefined;
  /** Only "Copy link with my input" puts this in. */
  input?: string | undefined;
}

export function formatLink({ kind, format, settings, inputId, input }: Link): string {
  const fields = new URLSearchParams({ figure: kind, format, ...settings });
  if (inputId !== undefined) fields.set("for", inputId);
  if (input !== undefined) fields.set("input", input);
  return `#${fields}`;
}

export function parseLink(hash: string): Link {
  const fields = Object.fromEntries(new URLSearchParams(hash.slice(1)));
  const { figure: kind = "", format = "", for: inputId, input, ...settings } = fields;
  return { kind, format, settings, inputId, input };
}
