// Opens a picture in a worker. The large fallback font is fetched only for a picture that needs it.

import { failureOf, type Job, Refused } from "./engine";
import { fetchFile } from "./fetch";
import type { Picture, PictureRequest } from "./protocol";

/** The file's name. It is also the `setting` of a failure to fetch it. */
export const FALLBACK_FONT = "fallback.ttf";

let fallback: Promise<ArrayBuffer> | undefined;

export async function open(job: Job, request: PictureRequest): Promise<Picture> {
  try {
    return await job("open", request);
  } catch (error) {
    if (!failureOf(error)?.lacksGlyphs) throw error;
  }
  fallback ??= fetchFile(FALLBACK_FONT);
  const bytes = await fallback.catch(async (error) => {
    fallback = undefined;
    // This call throws if the job was cancelled meanwhile, so that no stale error is shown.
    await job("catalogue", {});
    const failure = failureOf(error);
    throw failure ? new Refused({ ...failure, setting: FALLBACK_FONT }) : error;
  });
  await job("fallback", { fonts: [{ name: FALLBACK_FONT, bytes: new Uint8Array(bytes) }] });
  return job("open", request);
}
