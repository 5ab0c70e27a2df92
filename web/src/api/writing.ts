// Writes, each with a key that makes a repeat harmless.

import { type AnyInput, Failure, request } from "./client";
import type { Json, Method } from "./types";

const UNKNOWN = "Daywise does not answer, so this may or may not have been saved. Check your connection.";

/** Writes that got no answer, and so may have been made, by where they went. */
const unanswered = new Map<string, { key: string; what?: string }>();

const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
const named = (_: string, value: unknown) =>
  value instanceof File ? [value.name, value.size, value.lastModified] : value;
const isLost = (error: unknown) => error instanceof Failure && !error.status;

/** What a write changed that still stands. If it has not arrived, it will now never be made. */
async function settle(key: string) {
  const outcome: Json<"Settled"> = (await request("post", "/writes/settle", { body: { key } })).json;
  return outcome.made;
}

/**
 * Gives the answer, and the ids of the changes that it made.
 * `despite` is told what an unanswered write to the same place added after all, and rejects to stop this one.
 */
export async function write(
  method: Method,
  path: string,
  input: AnyInput,
  despite: (made: string[]) => Promise<unknown>,
) {
  const [where, what] = [JSON.stringify([method, path, input.path]), JSON.stringify(input, named)];
  const earlier = unanswered.get(where);
  const key = earlier?.what === what ? earlier.key : newKey();
  const send = () => request(method, path, input, { "Idempotency-Key": key });
  try {
    if (earlier && earlier.key !== key) {
      const made = await settle(earlier.key);
      if (made.length && method === "post") await despite(made);
      unanswered.delete(where);
    }
    const { json, headers } = await send()
      .catch((error) => (isLost(error) ? send() : Promise.reject(error)))
      .catch((error) => {
        if (!isLost(error)) throw error;
        unanswered.set(where, { key, what });
        throw new Failure(0, UNKNOWN);
      });
    unanswered.delete(where);
    // After any other change, the same request again may be a new wish.
    for (const each of unanswered.values()) each.what = undefined;
    return { json, changes: headers.get("Daywise-Change")?.split(",").map(Number) ?? [] };
  } catch (error) {
    if (error instanceof Failure && error.status) unanswered.delete(where);
    throw error;
  }
}
