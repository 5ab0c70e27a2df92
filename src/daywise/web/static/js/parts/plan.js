// "Fix my week": one plan, previewed before anything changes.

import { act, toast, withConsent } from "../actions.js";
import { get, post } from "../api.js";
import { button, checkbox, count, empty, h, item, list, present, sentence, stack } from "../dom.js";
import { daysFrom, mondayOf, sayDay, sayWhen } from "../time.js";
import { titleOf } from "./block.js";
import { openDialog } from "./dialog.js";
import { askWhose } from "./editor.js";
import { preview, timeGrid } from "./grid.js";

const leftOpen = ({ first, second, reason }) => item(`${titleOf(first)} and ${titleOf(second)}, ${sayDay(second.start)}`, sentence(reason));

export function openPlan(from, to) {
  const content = h("div", { class: "split" }, h("p", { class: "quiet" }, "Working it out…"));
  const dialog = openDialog(from === to ? "Fix that day" : "Fix my week", content, { class: "wide" });
  const days = daysFrom(mondayOf(from), 7);

  async function draw(involve_others) {
    const query = { from, to, involve_others };
    const [plan, week] = await Promise.all([get("resolve/all", query), get("week", { from: days[0], to: days[6] })]);
    const apply = () => act(async () => {
      dialog.close();
      return (await withConsent((notify) => post("resolve/all", { id: plan.id, notify }, query))).summary;
    });
    const answer = (event) => act(async () => (await askWhose(event), await draw(involve_others)));
    const grid = timeGrid(days, week, { still: true });
    const change = ({ summary, occurrence }) =>
      item(summary, `Was ${sayWhen(occurrence)}${occurrence.guests.length ? `; tells ${occurrence.guests.join(", ")}` : ""}`);
    content.replaceChildren(
      h("aside", {}, stack(present(
        list(plan.changes.map(change)) || (!plan.left.length && empty("check", "Nothing to fix", "These days have no hard conflicts.")),
        plan.left.length > 0 && h("p", { class: "warn" }, `${count(plan.left.length, "conflict")} would be left.`),
        list(plan.left_open.map(leftOpen)),
        plan.cut_short && h("p", { class: "warn" }, "Only the first 1,000 conflicts were taken on."),
        ...plan.questions.map((event) => button(`Is ${titleOf(event)} your own?`, () => answer(event))),
        (involve_others || plan.left_open.some(({ cause }) => cause === "guests")) &&
          checkbox("May change your meetings with guests", { checked: involve_others, onchange: () => draw(!involve_others) }),
        plan.changes.length > 0 && button(`Make ${count(plan.changes.length, "change")}`, apply, { class: "primary" })))),
      h("div", { class: "grow" }, grid));
    preview(grid, plan.changes);
    content.querySelector(".primary")?.focus();
  }

  draw(false).catch((error) => (dialog.close(), toast(error.message, { failed: true })));
}
