import { get, keepKey } from "../api/client";
import type { Json } from "../api/types";
import { redirect } from "../core/router";
import { act, type Writer } from "../ui/action";
import { browserZone, sayZone } from "../ui/pickers";

/** A hosted server's zone says nothing about where its users are. */
async function adoptBrowserZone(api: Writer) {
  const [{ hosted }, settings] = await Promise.all([get("/me"), get("/config")]);
  if (!hosted || settings.find(({ name }) => name === "tz")?.source !== "default") return;
  await api.put("/config/{name}", { path: { name: "tz" }, body: { value: browserZone() } });
  return `Set your time zone to ${sayZone(browserZone())}, as in this browser`;
}

export async function signIn(api: Writer, proof: Json<"Proof">) {
  keepKey((await api.post("/sign-in", { body: proof })).secret);
  await act(adoptBrowserZone, { undoable: false });
}

/** A link's code is after the "#", which no server logs. */
export function followSignInLinks() {
  async function follow() {
    const [, code] = location.hash.match(/^#code=(.*)/) ?? [];
    if (code === undefined) return;
    redirect("today");
    await act((api) => signIn(api, { code }));
  }
  addEventListener("hashchange", follow);
  return follow();
}
