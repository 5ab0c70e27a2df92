import type { Json } from "../api/types";
import type { Writer } from "../ui/action";

export const FIXED = "Set on the machine that runs Daywise";

/** A variable there overrides whatever is saved. */
export const isFixed = (setting?: Json<"Setting">) => !!setting?.source.startsWith("DAYWISE_");

export const saveSetting = (api: Writer, name: string, value: string, replaces?: string) =>
  api.put("/config/{name}", { path: { name }, body: { value, replaces } });
