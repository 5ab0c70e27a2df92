// One cluster of conflicts, with its options.

import { act, toast, withConsent } from "../actions.js";
import { post } from "../api.js";
import { button, checkbox, count, field, form, h, input, percent, present, row, select, sentence, stack } from "../dom.js";
import { dayOf, sayDay, sayTimes } from "../time.js";
import { canEdit, titleOf } from "./block.js";
import { ask } from "./dialog.js";
import { askWhose, correct, openEvent } from "./editor.js";
import { onKeys } from "./keys.js";
import { openPlan } from "./plan.js";
import { beforeAndAfter } from "./timeline.js";

const SHOWN = 3;
const NOTES = ["arrive late", "leave early", "someone else covers"];
const KINDS = { leave: "During leave", choice: "Choose which to attend", knot: "Several clash", pair: "Conflict" };

const eventsOf = (conflict) => [conflict.first, conflict.second];
const pairName = (conflict) => eventsOf(conflict).map(titleOf).join(" and ");
const withEvents = (conflict, fix) =>
  fix.changes.map((change) => ({ ...change, occurrence: eventsOf(conflict).find(({ id }) => id === change.id) }));

export function travelForm(origin, destination, known) {
  const save = ({ minutes }) => act(async () => {
    await post("places/travel", { origin, destination, minutes: Number(minutes) });
    return `${origin} to ${destination}: ${minutes} min`;
  });
  return form(save, { class: "row" },
    h("label", { class: "row grow" }, h("span", { class: "grow" }, `Minutes from ${origin} to ${destination}`),
      input("minutes", { type: "number", min: 0, max: 1440, required: true, value: known })),
    h("button", {}, "Set"));
}

async function accept(conflict, fix, following) {
  for (const { occurrence, dropped } of withEvents(conflict, fix)) {
    if (occurrence.ownership !== "unknown") continue;
    if (!(await askWhose(occurrence)) && !dropped) return `Then ${titleOf(occurrence)} cannot move, and other fixes apply`;
  }
  const done = await withConsent((notify) => post("resolve", { id: conflict.id, fix: fix.id, following, notify }));
  const later = following ? `, and ${count(done.repeats, "later occurrence")}` : "";
  return `${done.summary}${later}${done.left_alone.length ? `. Left alone: ${done.left_alone.join("; ")}` : ""}`;
}

async function adjust(conflict) {
  const own = eventsOf(conflict).filter(canEdit);
  const choices = Object.fromEntries(own.toReversed().map((each) => [each.id, titleOf(each)]));
  if (own.length) openEvent(own.length > 1 ? await ask("Adjust", "Which one gets your own times?", choices) : own[0].id);
}

function assumptions(conflict, keepBoth) {
  const { first, second, message } = conflict;
  const copy = () => navigator.clipboard.writeText(message).then(() => toast("Copied"));
  return h("details", {}, h("summary", {}, "Travel time, what can move, and more"), stack(
    first.place && second.place && first.place !== second.place && travelForm(first.place, second.place, conflict.travel_minutes),
    eventsOf(conflict).filter((each) => each.ownership !== "invited").map((event) =>
      checkbox(`${titleOf(event)} can't move`, { checked: event.rigid, onchange: ({ target }) => correct(event, { rigid: target.checked }) })),
    conflict.between.map((call) => checkbox(`Take ${titleOf(call)} on the way`, { onchange: () => correct(call, { on_the_move: true }) })),
    message && [
      h("small", {}, "Keep both, with a private note:"), row(NOTES.map((note) => button(sentence(note), () => keepBoth(note)))),
      row(h("small", { class: "grow" }, message), button("Copy", copy)),
    ]));
}

/** `point(day, changes)` is told what to preview. */
export function conflictCard(cluster, conflicts, point) {
  const members = cluster.conflicts.map((id) => conflicts.find((each) => each.id === id));
  const card = h("article", { class: "card panel stack", tabindex: 0 });

  function draw(conflict, most = SHOWN) {
    const { first, second, fixes } = conflict;
    const day = dayOf(second.start);
    const repeats = first.repeats && second.repeats &&
      checkbox(`Also the later repeats${cluster.repeats.length ? `, such as ${sayDay(conflicts.find(({ id }) => id === cluster.repeats[0]).second.start)}` : ""}`);
    const following = () => Boolean(repeats && repeats.control.checked);
    const take = (fix) => fix && act(() => accept(conflict, fix, following()));
    const keepBoth = (note) => act(async () => (await post("resolve/keep-both", { id: conflict.id, series: following(), note, version: conflict.version })).summary);
    const picture = h("div", {}, beforeAndAfter(conflict, fixes[0]));
    const show = (fix) => {
      picture.replaceChildren(beforeAndAfter(conflict, fix));
      point(day, withEvents(conflict, fix));
    };
    const option = (fix, at) =>
      button([h("kbd", {}, String(at + 1)), h("span", {}, fix.summary), h("b", {}, percent(fix.probability)),
        h("small", {}, sentence(fix.reason)), fix.cautions.map((each) => h("small", { class: "warn" }, sentence(each)))],
      () => take(fix), { class: "option", onpointerenter: () => show(fix), onfocus: () => show(fix) });
    const named = (event) => [titleOf(event), " ", h("small", {}, sayTimes(event))];
    const pairs = Object.fromEntries(members.map((each) => [each.id, `${pairName(each)}, ${sayDay(each.second.start)}`]));

    card.ariaLabel = pairName(conflict);
    card.onfocus = () => fixes[0] && show(fixes[0]);
    card.onpointerleave = () => point(day, []);
    card.replaceChildren(...present(
      row(h("span", { class: ["badge", conflict.hard ? "bad" : "warn"] }, conflict.hard ? KINDS[cluster.kind] : "Soft"), h("small", {}, sayDay(day))),
      members.length > 1 && h("div", { class: "row fields" },
        field(count(members.length, "pair"), select(pairs, conflict.id, { onchange: ({ target }) => draw(members.find(({ id }) => id === target.value)).focus() })),
        button("Fix together", () => openPlan(day, day))),
      h("div", {}, h("h3", {}, named(first), conflict.class.startsWith("ITI") ? " → " : " and ", named(second)),
        h("small", {}, [conflict.explanation, conflict.why_soft].filter(Boolean).map(sentence).join(". "))),
      conflict.advice && h("small", { class: "good" }, `You chose: ${conflict.advice}. It stays here until that calendar shows it.`),
      picture, h("div", { class: "options" }, fixes.slice(0, most).map(option)), repeats,
      row(button(`Keep both${conflict.usually_kept ? ", as usual" : ""}`, () => keepBoth()),
        eventsOf(conflict).some(canEdit) && button("Adjust", () => act(() => adjust(conflict))),
        fixes.length > most && button(`${fixes.length - most} more`, () => draw(conflict, Infinity).focus(), { class: "plain" })),
      assumptions(conflict, keepBoth)));
    const numbers = fixes.slice(0, Math.min(most, 9)).map((fix, at) => [at + 1, () => take(fix)]);
    return onKeys(card, { ...Object.fromEntries(numbers), b: () => keepBoth(), a: () => act(() => adjust(conflict)) });
  }

  return draw(members[0]);
}
