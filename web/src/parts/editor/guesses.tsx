// What Daywise assumes about an event. Each correction is saved at once, apart from the form around it.

import { useState } from "preact/hooks";
import type { Input } from "../../api/types";
import type { Writer } from "../../ui/action";
import { ActionButton } from "../../ui/button";
import { Checkbox, Select } from "../../ui/fields";
import { useSaved } from "../../ui/form";
import { Disclosure } from "../../ui/layout";
import { type Occurrence, titleOf } from "../event";
import { SameAs } from "../same-as";

type Corrections = NonNullable<Input<"post", "/events/{event}/correct">["body"]>;
type Reach = NonNullable<Corrections["reach"]>;

const guessesAbout = (event: Occurrence) =>
  [
    ["rigid", "Cannot move", event.rigid],
    ["important", "Important", event.important],
    ["remote", "Can be joined remotely", event.remote],
    ["on_the_move", "Can be taken on the way", event.on_the_move],
    ["going", "I'm going", event.commitment !== "none"],
    ["mine", "I organise it", event.ownership !== "invited"],
  ] as const;

interface GuessProps {
  label: string;
  held: boolean;
  save(api: Writer, value: boolean): Promise<string>;
}

const Guess = ({ label, held, save }: GuessProps) => <Checkbox label={label} bind={useSaved(held, save)} />;

export function Guesses({ event }: { event: Occurrence }) {
  const [reach, setReach] = useState<Reach>("series");
  const own = event.repeats
    ? { occurrence: "This one", series: "The whole series" }
    : { series: "This event" };

  async function correct(api: Writer, said: Corrections) {
    await api.post("/events/{event}/correct", { path: { event: event.id }, body: { ...said, reach } });
    return `${said.reset ? "Went back to Daywise's guesses" : "Noted"} for ${titleOf(event)}`;
  }

  return (
    <Disclosure summary={`What Daywise assumes${event.why && `: ${event.why}`}`}>
      <div class="stack">
        <div class="row fields">
          <Select<Reach>
            label="Corrections apply to"
            bind={{ value: reach, set: setReach }}
            choices={{ ...own, title: "All with this title" }}
          />
          <ActionButton action={(api) => correct(api, { reset: true })}>Reset</ActionButton>
        </div>
        {event.why_fixed && (
          <small>
            Its time {event.fixed > 0.5 ? "seems" : "does not seem"} fixed: {event.why_fixed}.
          </small>
        )}
        <SameAs event={event} />
        <div class="guesses">
          {guessesAbout(event).map(([name, label, held]) => (
            <Guess
              key={name}
              label={label}
              held={held}
              save={(api, value) => correct(api, { told: { [name]: value } })}
            />
          ))}
        </div>
      </div>
    </Disclosure>
  );
}
