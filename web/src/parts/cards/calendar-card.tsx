// One question about a calendar that keeps clashing with itself, in place of a card for each pair.

import { get } from "../../api/client";
import type { Json } from "../../api/types";
import { sayDay } from "../../core/locale";
import { count } from "../../core/words";
import { Refusal, type Work } from "../../ui/action";
import type { Conflict } from "../event";
import { Card, Decision, Named } from "./card";
import { named } from "./conflict-decisions";

const PAIRS_SHOWN = 3;

const answer =
  (name: string, goes: boolean): Work =>
  async (api) => {
    // A name may hold a slash, so the path takes the id.
    const calendar = (await get("/calendars")).find((each) => each.name === name);
    if (!calendar) throw new Refusal(`${name} is no longer one of your calendars.`);
    await api.patch("/calendars/{calendar}", {
      path: { calendar: calendar.id },
      body: { role: goes ? "mine" : "information" },
    });
    return goes ? `Noted that you go to everything in ${name}` : `Noted that ${name} is for information only`;
  };

export function CalendarCard({
  cluster,
  conflicts,
}: {
  cluster: Json<"ClusterJson">;
  conflicts: Conflict[];
}) {
  const { doubted_calendar: name, question, hard } = cluster;
  const more = cluster.conflicts.length - PAIRS_SHOWN;
  return (
    <Card badge="One question" tone={hard ? "bad" : "warn"} label={question}>
      <h3>{question}</h3>
      {named(cluster.conflicts.slice(0, PAIRS_SHOWN), conflicts).map(({ id, first, second }) => (
        <p key={id}>
          {sayDay(second.start)}: <Named event={first} /> and <Named event={second} />
        </p>
      ))}
      {more > 0 && <small>And {count(more, "more pair")}</small>}
      <div class="row">
        <Decision action={answer(name, true)}>Yes</Decision>
        <Decision action={answer(name, false)}>No</Decision>
      </div>
      <small>
        After No, its events take none of your time. Open any that you attend, and tick “I'm going”.
      </small>
    </Card>
  );
}
