// "Fix my week": one plan, previewed before anything changes.

import "./fix-week.css";

import { useState } from "preact/hooks";
import type { Json } from "../api/types";
import { useData } from "../core/data";
import { inOwnClock, sayDay, sayRange, sayWhen, weekOf } from "../core/locale";
import { useSession } from "../core/session";
import { dayOf, minutesBetween } from "../core/time";
import { count, dotted, pastTense, sentence } from "../core/words";
import type { Work } from "../ui/action";
import { ActionButton } from "../ui/button";
import { Dialog, openDialog, useCloseDialog } from "../ui/dialog";
import { Checkbox } from "../ui/fields";
import { Empty, Item, List, Loaded } from "../ui/layout";
import { MoveQuestion } from "./cards/move-question";
import { askWhose } from "./editor/whose";
import { type Conflict, type Occurrence, titleOf } from "./event";
import { TimeGrid } from "./grid/time-grid";
import { previewOf } from "./previewing";

type Plan = Json<"PlanJson">;
type Left = Pick<Conflict, "id" | "first" | "second"> & { reason: string };

const Changes = ({ plan }: { plan: Plan }) => (
  <List>
    {plan.changes.map(({ id, summary, occurrence }) => (
      <Item
        key={id}
        title={inOwnClock(summary)}
        note={dotted(
          `Was ${sayWhen(occurrence)}`,
          occurrence.guests.length && `tells ${occurrence.guests.join(", ")}`,
        )}
      />
    ))}
  </List>
);

/** A knot of events, or a clash that repeats, counts once. */
function sayTally({ changes, tally: { fixed, partly, untouched } }: Plan) {
  const total = count(fixed + partly + untouched, "conflict");
  const inPart = partly ? `, ${partly} only in part` : "";
  return `${count(changes.length, "change")} for ${fixed + partly} of ${total}${inPart}.`;
}

const LeftOpen = ({ left, counted, tone }: { left: Left[]; counted: string; tone: string }) =>
  left.length ? (
    <div>
      <p class={tone}>{counted} would be left.</p>
      <List>
        {left.map(({ id, first, second, reason }) => (
          <Item
            key={id}
            title={`${titleOf(first)} and ${titleOf(second)}, ${sayDay(second.start)}`}
            note={sentence(reason)}
          />
        ))}
      </List>
    </div>
  ) : null;

const settleWhose =
  (event: Occurrence): Work =>
  async (api) =>
    `Noted that ${titleOf(event)} is ${(await askWhose(api, event)) ? "your own" : "someone else's"}`;

function FixWeek({ first, last }: { first: string; last: string }) {
  const [involveOthers, setInvolveOthers] = useState(false);
  const [soft, setSoft] = useState(false);
  const query = { from: first, to: last, involve_others: involveOthers, soft };
  const planned = useData("/resolve/all", { query });
  const days = weekOf(first);
  const week = useData("/week", { query: { from: days[0], to: days[6] } }).data;
  const { now } = useSession();
  const close = useCloseDialog();

  const isToCome = ({ second: { start, end } }: Conflict) =>
    first <= dayOf(start) && dayOf(start) <= last && minutesBetween(now, end) > 0;
  const softOnes = (week?.conflicts ?? []).filter((each) => !each.hard && isToCome(each));

  function summary(plan: Plan) {
    const inPlan = new Set([...plan.fixed, ...plan.left, ...plan.changes.map(({ id }) => id)]);
    const untouched = softOnes.filter(
      (each) => ![each, each.first, each.second].some(({ id }) => inPlan.has(id)),
    );
    const apply: Work = async (api) =>
      pastTense((await api.post("/resolve/all", { query, body: { id: plan.id } })).summary);
    return (
      <div class="stack">
        {plan.changes.length > 0 && <strong>{sayTally(plan)}</strong>}
        <Changes plan={plan} />
        {!plan.changes.length && !plan.left.length && (
          <Empty icon="check" title="Nothing to fix">
            These days have no hard conflicts{week?.unread.length ? " in what could be read" : ""}.
          </Empty>
        )}
        <LeftOpen
          left={plan.left_open}
          counted={count(plan.tally.partly + plan.tally.untouched, "conflict")}
          tone="warn"
        />
        <LeftOpen
          left={untouched.map((each) => ({ ...each, reason: each.why_soft }))}
          counted={count(untouched.length, "soft conflict")}
          tone="quiet"
        />
        {plan.cut_short && <p class="warn">Only the first 1,000 conflicts were taken on.</p>}
        {plan.questions.map((event) => (
          <ActionButton key={event.id} class="question" action={settleWhose(event)}>
            Is {titleOf(event)} your own?
          </ActionButton>
        ))}
        {plan.move_questions.map((question) => (
          <MoveQuestion
            key={question.id}
            question={question}
            among={plan.left_open.flatMap(({ first, second }) => [first, second])}
            Answer={ActionButton}
          />
        ))}
        {(involveOthers || plan.left_open.some(({ cause }) => cause === "guests")) && (
          <Checkbox
            label="May change your meetings with guests"
            bind={{ value: involveOthers, set: setInvolveOthers }}
          />
        )}
        {(soft || softOnes.length > 0) && (
          <Checkbox label="Fix soft conflicts too" bind={{ value: soft, set: setSoft }} />
        )}
        {plan.changes.length > 0 && (
          <ActionButton class="primary" action={apply} busy={planned.outdated} onDone={close}>
            Make {count(plan.changes.length, "change")}
          </ActionButton>
        )}
      </div>
    );
  }

  const preview = planned.data?.changes.map((each) => previewOf(each.occurrence, each));
  return (
    <Dialog title={first === last ? "Fix that day" : "Fix my week"} wide>
      <small>{sayRange(first, last)}</small>
      <div class="split fix-week">
        <aside>
          <Loaded of={planned}>{summary}</Loaded>
        </aside>
        <div class="grow">{week && <TimeGrid days={days} week={week} preview={preview} still />}</div>
      </div>
    </Dialog>
  );
}

/** One plan for these days, both included, previewed before anything changes. */
export const openFixWeek = (first: string, last: string) =>
  openDialog(() => <FixWeek first={first} last={last} />);
