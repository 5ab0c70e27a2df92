// "Can this move?", where the answer would change a conflict's first fix.

import { useState } from "preact/hooks";
import type { Work } from "../../ui/action";
import { Select } from "../../ui/fields";
import { type Conflict, titleOf } from "../event";
import { Decision } from "./card";
import { eventsOf } from "./conflict-decisions";

const REACHES: Record<string, string> = {
  title: "All with this title",
  series: "This series",
  occurrence: "Only this one",
};

export function MoveQuestion({ conflict }: { conflict: Conflict }) {
  const [chosen, setChosen] = useState("");
  const { question } = conflict;
  const event = eventsOf(conflict).find(({ id }) => id === question?.id);
  if (!question || !event) return null;

  const reach = question.reaches.find((each) => each === chosen) ?? "title";
  const answer =
    (canMove: boolean): Work =>
    async (api) => {
      await api.post("/events/{event}/correct", {
        path: { event: event.id },
        body: { reach, told: { rigid: !canMove } },
      });
      return `Noted that ${titleOf(event)} ${canMove ? "can" : "cannot"} move`;
    };
  return (
    <fieldset class="message stack">
      <legend>{question.text}</legend>
      <div class="row fields">
        <Select
          label="The answer is for"
          bind={{ value: reach as string, set: setChosen }}
          choices={question.reaches.map((each): [string, string] => [
            each,
            REACHES[each] ?? `All of ${event.calendar}`,
          ])}
        />
        <Decision action={answer(true)}>Yes</Decision>
        <Decision action={answer(false)}>No</Decision>
      </div>
    </fieldset>
  );
}
