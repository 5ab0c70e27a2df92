// Talking to the server.

const KEY = "daywise-key";

/** Who is signed in, and their clock. Refreshed with every page. */
export const session = {};

export class Failure extends Error {
  constructor(status, message, remedy) {
    super(message);
    this.status = status;
    this.remedy = remedy;
  }
}

async function request(method, path, query, body) {
  const given = Object.entries(query ?? {}).filter(([, value]) => value != null);
  const headers = { "X-Daywise-Key": localStorage.getItem(KEY) ?? "" };
  if (body && !(body instanceof FormData)) [headers["Content-Type"], body] = ["application/json", JSON.stringify(body)];
  const response = await fetch(`/api/${path}?${new URLSearchParams(given)}`, { method, headers, body }).catch(() => {
    throw new Failure(0, "Daywise does not answer. Is it still running?");
  });
  if (response.ok) return response;
  const { error, remedy } = await response.json().catch(() => ({ error: "Something went wrong in Daywise." }));
  throw new Failure(response.status, error, remedy);
}

const json = async (...what) => {
  const response = await request(...what);
  return response.status === 204 ? null : response.json();
};

export const get = (path, query) => json("GET", path, query);
export const post = (path, body, query) => json("POST", path, query, body);
export const put = (path, body) => json("PUT", path, null, body);
export const patch = (path, body) => json("PATCH", path, null, body);
export const remove = (path, query) => json("DELETE", path, query);

export function upload(path, files, fields = {}) {
  const body = new FormData();
  for (const file of files) body.append("files", file);
  for (const [name, value] of Object.entries(fields)) if (value) body.append(name, value);
  return post(path, body);
}

export const download = async (path, name) => save(await (await request("GET", path)).blob(), name);

export function save(blob, name) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function signIn(proof) {
  localStorage.setItem(KEY, (await post("sign-in", proof)).secret);
}
