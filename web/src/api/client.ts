// Talking to the server. Pages read with `get`, and write only through an action (core/action.ts).

import { store } from "../core/store";
import type { Call, Json, Method, Path } from "./types";

const KEY = "daywise-key";
const SECONDS_TO_READ = 60;

export const connection = store<"fine" | "lost">("fine");
export const signedOut = store(false);

export class Failure extends Error {
  constructor(
    /** 0 if no answer came. */
    readonly status: number,
    message: string,
    /** All that the server said, such as `fresh`. */
    readonly details: Record<string, unknown> = {},
  ) {
    super(message);
  }

  /** What would put it right, for a page that can offer that itself. */
  get remedy() {
    return this.details.remedy as Json<"RemedyJson"> | null | undefined;
  }
}

export interface AnyInput {
  path?: Record<string, string | number>;
  query?: object;
  body?: object;
  form?: object;
}

/** Lists repeat their name, and what is null or undefined is left out. */
const pairs = (values: object = {}) =>
  Object.entries(values).flatMap(([name, value]) =>
    [value].flat().flatMap((each) => (each == null ? [] : [[name, each] as [string, string]])),
  );

function address(path: string, input: AnyInput) {
  const filled = path.replace(/{(\w+)}/g, (_, name) => encodeURIComponent(input.path?.[name] ?? ""));
  const query = String(new URLSearchParams(pairs(input.query)));
  return `/api${filled}${query && `?${query}`}`;
}

function payload({ body, form }: AnyInput) {
  if (!form) return body && new Blob([JSON.stringify(body)], { type: "application/json" });
  const fields = new FormData();
  for (const [name, value] of pairs(form)) fields.append(name, value);
  return fields;
}

function lost(): never {
  connection.set("lost");
  throw new Failure(0, "Daywise does not answer. Check your connection, and try again.");
}

export async function request(method: Method, path: string, input: AnyInput = {}, headers = {}) {
  const response = await fetch(address(path, input), {
    method: method.toUpperCase(),
    headers: { "X-Daywise-Key": localStorage.getItem(KEY) ?? "", ...headers },
    body: payload(input),
    signal: method === "get" ? AbortSignal.timeout(SECONDS_TO_READ * 1000) : null,
  }).catch(lost);
  const content = await response.blob().catch(lost);
  const isJson = response.headers.get("content-type")?.startsWith("application/json") && content.size > 0;
  // A proxy answers in its own words when Daywise is down.
  if (response.status > 501 && !isJson) lost();
  connection.set("fine");
  const json = isJson ? JSON.parse(await content.text()) : undefined;
  if (response.ok) return { json, content, headers: response.headers };
  // Elsewhere, 401 may only mean that a form was given the wrong password.
  if (response.status === 401 && method === "get") signedOut.set(true);
  throw new Failure(response.status, json?.error ?? "Something went wrong in Daywise.", json);
}

export const get = (async (path: string, input?: AnyInput) =>
  (await request("get", path, input)).json) as Call<"get">;

export const getFile = async (path: Path<"get">) => (await request("get", path)).content;

export function keepKey(secret: string) {
  localStorage.setItem(KEY, secret);
  signedOut.set(false);
}
