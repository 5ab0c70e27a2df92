import type { Writer } from "../../ui/action";
import { ask } from "../../ui/dialog";
import { type Occurrence, titleOf } from "../event";

/** For an event whose calendar hides organisers. Resolves to whether it is the person's own. */
export async function askWhose(api: Writer, event: Occurrence) {
  const question = `${event.calendar} does not say who organises ${titleOf(event)}.`;
  const mine =
    (await ask("Is it your own?", question, { mine: "Mine", theirs: "Someone else's" })) === "mine";
  await api.post("/events/{event}/correct", { path: { event: event.id }, body: { told: { mine } } });
  return mine;
}
