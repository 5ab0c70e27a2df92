import type { Json } from "../api/types";
import { type Occurrence, titleOf } from "./event";
import type { Previewed } from "./grid/preview";

/** One change of a fix or a plan, as grids and timelines draw it. */
export const previewOf = (event: Occurrence, { start, end, rest }: Json<"ChangeJson">): Previewed => ({
  id: event.id,
  title: titleOf(event),
  category: event.category,
  spans: start && end ? [{ start, end }, ...(rest ? [rest] : [])] : [],
});
