// What one event lacks, or what should follow it.
import { act, withConsent } from "../actions.js";
import { post } from "../api.js";
import { button, field, form, h, iconButton, input, percent, row, sentence } from "../dom.js";
import { dayOf, sayDay, sayTimes, sayWhen } from "../time.js";
import { lengthOf, titleOf } from "./block.js";
import { openDialog } from "./dialog.js";
import { onKeys } from "./keys.js";

const carryOut = async ({ id, version }, terms) => (await withConsent((notify) => post(`suggest/${id}/accept`, { ...terms, notify, version }))).summary;
const dismiss = async ({ id }) => (await post(`suggest/${id}/dismiss`)).summary;
const fits = (offer) => offer.start || offer.action === "remove";

/** Ask for the person's own title, start and length for something suggested, and `accept` them. */
export function openTerms(offer, accept, otherwise) {
  const save = ({ title, start, minutes }) => act(() => {
    dialog.close();
    return accept({ title, minutes: Number(minutes), start: start === offer.start?.slice(0, 16) ? null : start });
  });
  const dialog = openDialog("On your own terms", form(save, { class: "stack" },
    field("Title", input("title", { value: offer.title, required: true })),
    row(field("Starts", input("start", { type: "datetime-local", required: true, value: (offer.start ?? otherwise).slice(0, 16) })),
      field("Minutes", input("minutes", { type: "number", min: 1, required: true, value: offer.start ? lengthOf(offer) : 30 }))),
    h("div", { class: "row end" }, h("button", { class: "primary" }, "Add"))));
}

const adjust = (offer) => openTerms(offer, (terms) => carryOut(offer, terms), offer.for.start);

function label({ action, title, start, end }) {
  if (action === "remove") return `Remove ${title}`;
  return `${action === "move" ? "Move" : "Add"} ${title}${start ? `, ${sayWhen({ start, end })}` : ""}`;
}

/** `offers` are all for one event. `point(day, changes)` is told what to preview. */
export function companionCard(offers, point) {
  const event = offers[0].for;
  const asChange = (offer) => (offer.action === "add" ? offer : { ...offer, id: event.id, dropped: offer.action === "remove" });
  const show = (some) => point(dayOf(some[0].start ?? event.start), some.map(asChange));
  const take = (offer) => (fits(offer) ? act(() => carryOut(offer)) : offer.action === "add" && adjust(offer));
  const takeAll = () => act(async () => {
    const said = [];
    for (const each of offers.filter(fits)) said.push(await carryOut(each));
    return said.join(". ");
  });
  const option = (offer, at) => h("div", { class: "offer" },
    button([h("kbd", {}, String(at + 1)), h("span", {}, label(offer)), h("b", {}, offer.action === "add" && percent(offer.probability)),
      h("small", { class: !fits(offer) && "warn" }, sentence(offer.reason))],
    () => take(offer), { class: "option", onpointerenter: () => show([offer]), onfocus: () => show([offer]) }),
    offer.action === "add" && iconButton("sliders", `Adjust ${offer.title}`, () => adjust(offer)),
    iconButton("close", `Dismiss ${offer.title}`, () => act(() => dismiss(offer))));
  const card = h("article",
    { class: "card panel stack", tabindex: 0, "aria-label": `Around ${titleOf(event)}`, onfocus: () => show(offers), onpointerleave: () => point(dayOf(event.start), []) },
    row(h("span", { class: "badge good" }, offers[0].action === "add" ? "You usually add" : "Left behind"), h("small", {}, sayDay(event.start))),
    h("h3", {}, titleOf(event), " ", h("small", {}, sayTimes(event))),
    h("div", { class: "options" }, offers.map(option)),
    offers.filter(fits).length > 1 && row(button("Add them all", takeAll)));
  return onKeys(card, Object.fromEntries(offers.map((offer, at) => [at + 1, () => take(offer)])));
}

export const companionCards = (offers, point) => [...Map.groupBy(offers, (each) => each.for.id).values()].map((each) => companionCard(each, point));
