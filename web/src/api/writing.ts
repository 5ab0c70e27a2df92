// Writes, each with a key that makes a repeat harmless.

import { type AnyInput, Failure, request } from "./client";
import type { Method } from "./types";

/** A write that got no answer may have been made, so trying it again must send the same key. */
const unanswered = new Map<string, string>();

const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
const named = (_: string, value: unknown) =>
  value instanceof File ? [value.name, value.size, value.lastModified] : value;

/** Gives the answer, and the ids of the changes that it made. */
export async function write(method: Method, path: string, input: AnyInput) {
  const what = JSON.stringify([method, path, input], named);
  const key = unanswered.get(what) ?? newKey();
  unanswered.set(what, key);
  try {
    const { json, headers } = await request(method, path, input, { "Idempotency-Key": key });
    // After any other change, the same request again is a new wish.
    unanswered.clear();
    return { json, changes: headers.get("Daywise-Change")?.split(",").map(Number) ?? [] };
  } catch (error) {
    if (error instanceof Failure && error.status) unanswered.delete(what);
    throw error;
  }
}
