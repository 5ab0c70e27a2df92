// Everything that can wait for a decision, as cards.

import { act, withConsent } from "../actions.js";
import { post } from "../api.js";
import { button, h, row } from "../dom.js";
import { sayDay } from "../time.js";
import { titleOf } from "./block.js";
import { companionCards } from "./companion-card.js";
import { conflictCard, travelForm } from "./conflict-card.js";
import { openDialog } from "./dialog.js";

const MOST_JOURNEYS = 4;

export const card = (label, tone, when, ...content) =>
  h("article", { class: "card panel stack", tabindex: 0, "aria-label": label },
    row(h("span", { class: ["badge", tone] }, label), when && h("small", {}, when)), content);

function disputeCard({ id, calendar, mine, theirs }) {
  const option = (keep, text, where) =>
    button([h("span"), h("span", {}, text), h("b"), h("small", {}, `Keep this one, from ${where}`)],
      () => act(async () => (await withConsent((notify) => post(`disputes/${id}`, { keep, notify })), `Kept ${text}`)), { class: "option" });
  return card("Changed on both sides", "warn", calendar, h("div", { class: "options" }, option("mine", mine, "Daywise"), option("theirs", theirs, calendar)));
}

const journeysCard = (journeys) =>
  journeys.length > 0 && card("How long does it take?", "quiet", "", h("small", {}, "Daywise never guesses a journey, so these could hide a conflict."),
    journeys.slice(0, MOST_JOURNEYS).map((each) => h("div", {}, travelForm(each.origin, each.destination),
      h("small", {}, `${sayDay(each.arrive_by)}: you have ${each.free_minutes} min`))));

/** Most pressing first. `point(day, changes)` is told what to preview. */
export function inboxCards(inbox, point = () => {}) {
  const ofClusters = (hard) => inbox.clusters.filter((each) => each.hard === hard).map((each) => conflictCard(each, inbox.conflicts, point));
  return [
    inbox.unread.length > 0 && card("Not everything could be checked", "warn", "", inbox.unread.slice(0, 5).map((each) => h("small", {}, each))),
    ...inbox.disputes.map(disputeCard), ...ofClusters(true), ...companionCards(inbox.companions, point),
    journeysCard(inbox.unknown_journeys), ...ofClusters(false),
  ].filter(Boolean);
}

/** The keys that step from card to card. */
export function cardKeys() {
  const step = (by) => () => {
    const cards = [...document.querySelectorAll("#page .card")];
    cards[Math.max(cards.findIndex((each) => each.contains(document.activeElement)) + by, 0)]?.focus();
  };
  return { j: step(1), k: step(-1) };
}

/** Straight after saving an event: what it collides with, and what usually goes with it. */
export function followUp(saved) {
  const clashes = saved.conflicts.filter((each) => each.hard);
  const cards = clashes.length ? [conflictCard({ kind: "pair", conflicts: clashes.map(({ id }) => id), repeats: [] }, clashes, () => {})] : [];
  cards.push(...companionCards(saved.companions, () => {}));
  if (!cards.length) return;
  const dialog = openDialog(`Around ${titleOf(saved)}`, cards);
  // What it offers is out of date after any decision.
  addEventListener("decided", () => dialog.close(), { once: true });
}
