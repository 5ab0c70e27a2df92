// The dialogs that create, show and change one event.

import "./editor.css";

import { useLayoutEffect, useState } from "preact/hooks";
import { useData } from "../../core/data";
import { useSession } from "../../core/session";
import { dayOf, type Span, shifted } from "../../core/time";
import type { Writer } from "../../ui/action";
import { Dialog, openDialog, useCloseDialog } from "../../ui/dialog";
import { Form, Submit, useForm } from "../../ui/form";
import { Loaded } from "../../ui/layout";
import { CalendarPicker } from "../../ui/pickers";
import { canEdit, titleOf } from "../event";
import { EventFields, timesOf, type Values } from "./fields";
import { justSaved } from "./saved";
import { SavedEvent } from "./saved-event";

type When = Span | { day?: string };

const BLANK = {
  title: "",
  location: "",
  category: "",
  description: "",
  repeat: "never",
  until: "",
  calendar: "",
};

let dayInView: string | undefined;

/** While the component is shown, a new event starts on this day. */
export function useDayInView(day: string) {
  useLayoutEffect(() => {
    dayInView = day;
    return () => {
      dayInView = undefined;
    };
  }, [day]);
}

function spanFor(when: When, now: string): Span {
  if ("start" in when) return when;
  const { day = dayOf(now) } = when;
  const start = day === dayOf(now) ? shifted(`${now.slice(0, 13)}:00`, 60) : `${day}T09:00`;
  return { start, end: shifted(start, 60) };
}

async function add(api: Writer, { allDay, calendar, ...values }: Values) {
  const until = values.repeat === "never" ? null : values.until;
  const saved = await api.post("/events", { body: { ...values, until, calendar: calendar || null } });
  justSaved.set(saved);
  return `Added ${titleOf(saved)}`;
}

function NewEvent({ when }: { when: When }) {
  const { now } = useSession();
  const [span] = useState(spanFor(when, now));
  const form = useForm<Values>({ ...BLANK, ...timesOf(span) });
  return (
    <Form form={form} submit={add} onDone={useCloseDialog()}>
      <EventFields form={form} isNew>
        <CalendarPicker label="Calendar" none="The usual one" bind={form.bind("calendar")} />
      </EventFields>
      <div class="row end">
        <Submit>Save</Submit>
      </div>
    </Form>
  );
}

function EventDialog({ id }: { id: string }) {
  const event = useData("/events/{event}", { path: { event: id } });
  const title = event.data && (canEdit(event.data) ? "Edit event" : titleOf(event.data));
  return (
    <Dialog title={title ?? "Event"}>
      <Loaded of={event}>{(shown) => <SavedEvent event={shown} />}</Loaded>
    </Dialog>
  );
}

/** Look at a saved event, with the way to change it. */
export const openEvent = (id: string) => openDialog(() => <EventDialog id={id} />);

/** Create an event: at these times, on this day, or by default on the day in view. Today it takes the next hour. */
export const openEditor = (when: When = { day: dayInView }) =>
  openDialog(() => (
    <Dialog title="New event">
      <NewEvent when={when} />
    </Dialog>
  ));
