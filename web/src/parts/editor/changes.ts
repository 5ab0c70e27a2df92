// The writes to a saved event, with the questions that come before them.

import type { Input, Json } from "../../api/types";
import { sayWhen } from "../../core/locale";
import { dayOf, lengthOf, type Span } from "../../core/time";
import { pastTense } from "../../core/words";
import type { Work, Writer } from "../../ui/action";
import { ask } from "../../ui/dialog";
import { type Occurrence, titleOf } from "../event";

export type Changes = NonNullable<Input<"patch", "/events/{event}">["body"]>;
type Scope = NonNullable<Changes["scope"]>;

const SCOPES = { this: "This one", following: "This and following", all: "All" };

async function askScope(event: Occurrence, verb: string, without?: Scope): Promise<Scope> {
  if (!event.repeats) return "this";
  const answers = Object.fromEntries(Object.entries(SCOPES).filter(([scope]) => scope !== without));
  const question = `Which occurrences of ${titleOf(event)}?`;
  return ask<Scope>(`${verb} a repeating event`, question, answers, { destructive: verb !== "Change" });
}

export async function change(api: Writer, event: Occurrence, changes: Changes) {
  // A series has one last day, and an occurrence has no repeat of its own.
  const isOfSeries = Object.keys(changes).join() === "until";
  const scope = isOfSeries ? "all" : await askScope(event, "Change", changes.repeat ? "this" : undefined);
  const body = { ...changes, scope, version: event.version };
  return api.patch("/events/{event}", { path: { event: event.id }, body });
}

export const retime =
  (event: Occurrence, { start, end }: Span, onSaved: (saved: Json<"SavedJson">) => unknown): Work =>
  async (api) => {
    const isMove = lengthOf({ start, end }) === lengthOf(event);
    const times = isMove ? { start: event.all_day ? dayOf(start) : start } : { start, end };
    const saved = await change(api, event, times);
    onSaved(saved);
    const warning = saved.conflicts.some(({ hard }) => hard) ? ", where it clashes" : "";
    return `${isMove ? "Moved" : "Changed"} ${titleOf(saved)} to ${sayWhen(saved)}${warning}`;
  };

export const removalVerb = (event: Occurrence) => (event.ownership === "invited" ? "Decline" : "Delete");

export const remove =
  (event: Occurrence): Work =>
  async (api) => {
    // Only its organiser can end a series.
    const scope = await askScope(
      event,
      removalVerb(event),
      event.ownership === "invited" ? "following" : undefined,
    );
    const query = { scope, version: event.version };
    const { summary, cautions } = await api.delete("/events/{event}", { path: { event: event.id }, query });
    return [pastTense(summary), ...cautions].join(". ");
  };
