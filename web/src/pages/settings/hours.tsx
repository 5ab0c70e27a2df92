// When events may be placed: for everything or one category, and for every day or one day of the week.

import { useState } from "preact/hooks";
import type { Json } from "../../api/types";
import { useData } from "../../core/data";
import { sayClock, weekdays } from "../../core/locale";
import { sentence } from "../../core/words";
import { FIXED, isFixed, saveSetting } from "../../parts/setting";
import type { Writer } from "../../ui/action";
import { Button } from "../../ui/button";
import { Dialog, openDialog, useCloseDialog } from "../../ui/dialog";
import { Select } from "../../ui/fields";
import { type Binding, Form, Submit, useForm } from "../../ui/form";
import { Item, List, Loaded } from "../../ui/layout";
import { ClockPicker } from "../../ui/pickers";

type Week = Json<"Week">;
type Stretch = [opens: string, closes: string];
/** None for a day off, and undefined where nothing is stated. */
type Stretches = Stretch[] | undefined;
/** By the name that the setting gives them: "", "sat", "work" or "work sat". */
type Stated = Record<string, Stretches>;

const DAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];
const FIRST_STRETCH: Stretch = ["09:00", "17:00"];

const nameOf = (category: string, weekday?: number) =>
  `${category.includes(",") ? `"${category}"` : category} ${weekday === undefined ? "" : DAYS[weekday]}`.trim();
const readStretch = (text: string) => text.replace("24:00", "00:00").split("-") as Stretch;
const sayStretches = (all: Stretch[]) => all.map((each) => each.map(sayClock).join("–")).join(", ") || "Off";

const read = ({ rules }: Week): Stated =>
  Object.fromEntries(
    rules.flatMap(({ category, weekdays, stretches }) =>
      (weekdays.length ? weekdays : [undefined]).map((day) => [
        nameOf(category, day),
        stretches.map(readStretch),
      ]),
    ),
  );

// A range with no name goes first, or it would continue the name before it.
const write = (stated: Stated) =>
  Object.keys(stated)
    .sort()
    .flatMap((name) => {
      const ranges = stated[name]?.map((each) => each.join("-"));
      return (ranges?.length === 0 ? ["off"] : (ranges ?? [])).map((each) =>
        name ? `${name}=${each}` : each,
      );
    })
    .join(", ");

function DayHours({ day, bind, usual }: { day: string; bind: Binding<Stretches>; usual?: string }) {
  const stretches = bind.value ?? [];
  const modes = { usual: undefined, off: [], own: [FIRST_STRETCH] };
  const mode: Binding<keyof typeof modes> = {
    value: bind.value ? (stretches.length ? "own" : "off") : "usual",
    set: (wanted) => bind.set(modes[wanted]),
  };
  const end = (stretch: Stretch, at: number, side: 0 | 1): Binding<string> => ({
    value: stretch[side],
    set: (time) => bind.set(stretches.with(at, stretch.with(side, time) as Stretch)),
  });
  const choices = usual
    ? { usual, own: "These hours" }
    : { usual: "As usual", own: "These hours", off: "Off" };
  return (
    <div class="day-hours">
      <span>{day}</span>
      <Select label={day} unlabelled bind={mode} choices={choices} />
      {stretches.map((each, at) => (
        <div class="row" key={at}>
          <ClockPicker label={`${day} from`} unlabelled step={15} bind={end(each, at, 0)} />
          to
          <ClockPicker label={`${day} until`} unlabelled step={15} bind={end(each, at, 1)} />
          <Button
            icon={at ? "close" : "plus"}
            label={at ? `Remove these hours from ${day}` : `Add more hours to ${day}`}
            onClick={() => bind.set(at ? stretches.toSpliced(at, 1) : [...stretches, ["18:00", "20:00"]])}
          />
        </div>
      ))}
    </div>
  );
}

function HoursForm({ week }: { week: Week }) {
  const form = useForm(read(week));
  const [category, setCategory] = useState("");
  const categories = [...new Set(["", ...week.categories, ...week.rules.map((each) => each.category)])];

  async function save(api: Writer, stated: Stated) {
    await saveSetting(api, "hours", write(stated), week.value);
    return "Saved your hours";
  }

  function sayNow(name: string) {
    const stretches = form.saved[name];
    return `${sentence(name) || "Usually"}: ${stretches ? sayStretches(stretches) : "as usual"}`;
  }

  return (
    <Form form={form} submit={save} sayNow={sayNow} onDone={useCloseDialog()}>
      <Select
        label="Hours for"
        bind={{ value: category, set: setCategory }}
        choices={categories.map((each): [string, string] => [each, sentence(each) || "Everything"])}
      />
      <DayHours
        day="Usually"
        bind={form.bind(nameOf(category))}
        usual={category ? "As for everything" : "Automatic"}
      />
      {weekdays().map(({ number, name }) => (
        <DayHours key={number} day={name} bind={form.bind(nameOf(category, number - 1))} />
      ))}
      <div class="row end">
        <Submit>Save</Submit>
      </div>
    </Form>
  );
}

function HoursDialog() {
  const week = useData("/hours");
  return (
    <Dialog title="Hours">
      <Loaded of={week}>{(loaded) => <HoursForm week={loaded} />}</Loaded>
    </Dialog>
  );
}

function RuleItem({ rule }: { rule: Json<"HoursRule"> }) {
  const days = weekdays().filter(({ number }) => rule.weekdays.includes(number - 1));
  const when = days.map(({ short }) => short).join(", ") || "usually";
  return (
    <Item
      title={sentence(rule.category ? `${rule.category}: ${when}` : when)}
      note={sayStretches(rule.stretches.map(readStretch))}
    />
  );
}

export function Hours({ setting }: { setting?: Json<"Setting"> }) {
  const week = useData("/hours");
  return (
    <>
      <small>
        Fixes, companions and plans keep to these. Where you give none, they run from {sayClock("07:00")} to{" "}
        {sayClock("22:00")}, and widen to the hours that you use.
      </small>
      <Loaded of={week}>
        {({ rules }) => (
          <List>
            {rules.map((each) => (
              <RuleItem key={`${each.category} ${each.weekdays}`} rule={each} />
            ))}
          </List>
        )}
      </Loaded>
      {setting?.warning && <small class="warn">{setting.warning}</small>}
      <div class="row">
        <Button disabled={isFixed(setting)} onClick={() => openDialog(() => <HoursDialog />)}>
          Change hours
        </Button>
        {isFixed(setting) && <small>{FIXED}</small>}
      </div>
    </>
  );
}
