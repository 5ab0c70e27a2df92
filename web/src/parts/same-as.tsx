// The events that Daywise takes for copies of one, and the way to say that they are not.

import type { Work } from "../ui/action";
import { ActionButton } from "../ui/button";
import { type Occurrence, titleOf } from "./event";

export function SameAs({ event, onDone }: { event: Occurrence; onDone?(): void }) {
  if (!event.same_as.length) return null;
  const separate: Work = async (api) => {
    await api.post("/events/{event}/correct", {
      path: { event: event.id },
      body: { told: { separate: true } },
    });
    return `Noted that ${titleOf(event)} is an event of its own`;
  };
  return (
    <div class="row">
      <small class="grow">
        {titleOf(event)} is taken to be the same as {event.same_as.map((each) => `“${each}”`).join(", ")}.
      </small>
      <ActionButton action={separate} onDone={onDone}>
        These are two events
      </ActionButton>
    </div>
  );
}
