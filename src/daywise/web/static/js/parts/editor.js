// Creating, looking at and changing one event.

import { act, toast, withConsent } from "../actions.js";
import { get, patch, post, remove, session } from "../api.js";
import { button, checkbox, field, form, h, input, row, select, sentence, stack } from "../dom.js";
import { addDays, clock, dayOf, minutesInto, sayWhen, shifted, timeAt } from "../time.js";
import { canEdit, titleOf } from "./block.js";
import { followUp } from "./cards.js";
import { Cancelled, ask, openDialog } from "./dialog.js";

const REPEATS = { "": "Does not repeat", daily: "Daily", weekdays: "Weekdays", weekly: "Weekly", fortnightly: "Fortnightly", monthly: "Monthly", yearly: "Yearly" };
const SCOPES = { this: "This one", following: "This and following", all: "All" };
const GUESSES = { rigid: "Cannot move", important: "Important", remote: "Can be joined remotely", on_the_move: "Can be taken on the way" };

async function scopeFor(event, verb) {
  if (!event.repeats) return "this";
  const { following, ...ofAnInvitation } = SCOPES;
  return ask(`${verb} a repeating event`, `Which occurrences of ${titleOf(event)}?`, event.ownership === "invited" ? ofAnInvitation : SCOPES);
}

async function change(event, changes) {
  const scope = await scopeFor(event, "Change");
  return withConsent((notify) => patch(`events/${event.id}`, { ...changes, scope, notify, version: event.version }));
}

export const retime = (event, { start, end }) =>
  act(async () => {
    const saved = await change(event, event.all_day ? { start: dayOf(start) } : { start, end });
    return `${titleOf(saved)} is now ${sayWhen(saved)}${saved.conflicts.some((each) => each.hard) ? ", where it clashes" : ""}`;
  });

export const correct = (event, told) =>
  act(async () => (await post(`events/${event.id}/correct`, { told }), `Noted for ${titleOf(event)}`));

/** For an event whose calendar hides organisers. Resolves to whether it is the person's own. */
export async function askWhose(event) {
  const whose = await ask("Is it your own?", `${event.calendar} does not say who organises ${titleOf(event)}.`, { mine: "Mine", theirs: "Someone else's" });
  await post(`events/${event.id}/correct`, { told: { mine: whose === "mine" } });
  return whose === "mine";
}

function guesses(event) {
  const toggle = (name, label, checked) => checkbox(label, { checked, onchange: ({ target }) => correct(event, { [name]: target.checked }) });
  return h("details", {}, h("summary", {}, `What Daywise assumes${event.why ? `: ${event.why}` : ""}`),
    row(Object.entries(GUESSES).map(([name, label]) => toggle(name, label, event[name])),
      toggle("going", "I'm going", event.commitment !== "none"), toggle("mine", "I organise it", event.ownership !== "invited")));
}

function howItWent(event, close) {
  const mark = (status) => act(async () => (close(), (await post(`mark/${event.id}`, { status })).summary));
  return !event.all_day && new Date(event.start) <= new Date(session.now) &&
    row(h("small", { class: "grow" }, "How did it go?"), ["done", "late", "skipped"].map((each) => button(sentence(each), () => mark(each))));
}

function removal(event, close) {
  const verb = event.ownership === "invited" ? "Decline" : "Delete";
  return !event.read_only && button(verb, () => act(async () => {
    const scope = await scopeFor(event, verb);
    close();
    const { summary, cautions } = await withConsent((notify) => remove(`events/${event.id}`, { scope, notify, version: event.version }));
    return [summary, ...cautions].join(". ");
  }), { class: "danger" });
}

export async function openEvent(id) {
  const event = await get(`events/${id}`).catch((error) => toast(error.message, { failed: true }));
  if (!event) return;
  if (canEdit(event)) return openEditor(event);
  const facts = [sayWhen(event), event.location, event.participants.join(", "), event.description];
  const dialog = openDialog(titleOf(event), stack(
    facts.filter(Boolean).flatMap((each) => each.split("\n")).map((each) => h("p", {}, each)),
    h("small", {}, event.read_only ? `${event.calendar} is read-only.` : `Only ${event.host} can change it.`),
    guesses(event), row(removal(event, () => dialog.close()))));
}

function nextHour() {
  const start = timeAt(dayOf(session.now), (Math.floor(minutesInto(dayOf(session.now), session.now) / 60) + 1) * 60);
  return { start, end: shifted(start, 60) };
}

/** The fields for a start and an end. The end follows the start, and an all-day event shows its last day. */
export function timeFields({ start, end, all_day }, mayBeAllDay = true) {
  const [from, to] = ["start", "end"].map((name) => input(name, { required: true }));
  let before;
  function fill(wholeDays, first, last) {
    from.type = to.type = wholeDays ? "date" : "datetime-local";
    [from.value, to.value] = wholeDays ? [dayOf(first), dayOf(last)] : [first, last].map((each) => each.slice(0, 16));
    before = from.value;
  }
  fill(all_day, start, all_day ? addDays(end, -1) : end);
  from.addEventListener("change", () => {
    if (!from.value || !to.value || from.value < "1000") return;
    fill(from.type === "date", from.value, shifted(to.value, minutesInto(dayOf(before), from.value) - minutesInto(dayOf(before), before)));
  });
  const onchange = ({ target }) =>
    fill(target.checked, `${dayOf(from.value)}T${clock(start) || "09:00"}`, `${dayOf(to.value)}T${clock(end) || "10:00"}`);
  return [row(field("Starts", from), field("Ends", to)), mayBeAllDay && checkbox("All day", { checked: all_day, onchange })];
}

export async function openEditor(event = nextHour()) {
  const calendars = event.id ? [] : (await get("calendars")).filter((each) => !each.read_only);
  const text = (name, more) => field(sentence(name), input(name, { value: event[name], ...more }));
  const problem = h("p", { class: "bad", role: "alert" });

  async function save(values) {
    const changed = Object.fromEntries(Object.entries(values).filter(([name, value]) => value !== initial[name]));
    if (changed.start || changed.end) Object.assign(changed, { start: values.start, end: values.end });
    if (event.id && !Object.keys(changed).length) return dialog.close();
    try {
      const saved = await (event.id ? change(event, changed) : post("events", { ...values, calendar: values.calendar || null }));
      dialog.close();
      await act(() => `${event.id ? "Changed" : "Added"} ${titleOf(saved)}`);
      followUp(saved);
    } catch (error) {
      // The dialog stays, so that nothing typed is lost.
      if (!(error instanceof Cancelled)) problem.textContent = error.message;
    }
  }

  const fields = form(save, { class: "stack" },
    text("title", { required: !event.id, autofocus: true }), timeFields(event), row(text("location"), text("category")),
    !event.id && row(field("Repeat", select(REPEATS, "", { name: "repeat" })),
      calendars.length > 1 && field("Calendar", select({ "": "The usual one", ...Object.fromEntries(calendars.map(({ name }) => [name, name])) }, "", { name: "calendar" }))),
    field("Description", h("textarea", { name: "description", rows: 2 }, event.description)),
    event.guests?.length > 0 && h("small", {}, `With ${event.guests.join(", ")}`),
    event.id && [guesses(event), howItWent(event, () => dialog.close())], problem,
    row(event.id && removal(event, () => dialog.close()), h("span", { class: "grow" }), h("button", { class: "primary" }, "Save")));
  const initial = Object.fromEntries(new FormData(fields));
  const dialog = openDialog(event.id ? "Edit event" : "New event", fields);
}
