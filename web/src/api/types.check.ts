// Never run: tsc fails if any of these mistakes stops being one.

import type { Writer } from "../ui/action";
import { get } from "./client";

export async function mistakes(api: Writer) {
  // @ts-expect-error no such path
  await get("/histories");
  // @ts-expect-error not for this method
  await get("/undo");
  // @ts-expect-error no such parameter
  await get("/history", { query: { first: 1 } });
  // @ts-expect-error its part of the path is missing
  await get("/history/{change}");
  // @ts-expect-error no such field in the answer
  (await get("/me")).name;
  // @ts-expect-error no such field in the body
  await api.post("/undo", { body: { change: 1 } });
  // @ts-expect-error a field of the wrong type
  await api.post("/undo", { body: { id: "1" } });
  // @ts-expect-error a required field is missing
  await api.put("/config/{name}", { path: { name: "tz" }, body: {} });
  // @ts-expect-error an upload needs files
  await api.post("/import", { form: { files: ["calendar.ics"] } });
}
