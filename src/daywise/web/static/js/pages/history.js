import { settle, withConsent } from "../actions.js";
import { get, post, remove } from "../api.js";
import { button, empty, h, item, list, row } from "../dom.js";
import { ask, openDialog } from "../parts/dialog.js";
import { sayDay } from "../time.js";

const BY = { person: "You", settings: "You", import: "Import", sync: "Sync" };
const PAGE = 50;

const send = (path, body, done) =>
  settle(async () => `${done}: ${(await withConsent((notify) => post(path, { ...body, notify }))).summary}`);

async function showEvents({ id, summary }) {
  const events = await get(`history/${id}`);
  const restore = (event) => () => (dialog.close(), send(`history/${id}/restore/${event}`, {}, "Done"));
  const dialog = openDialog(summary, list(events.map((each) =>
    item(each.before ?? `Added ${each.now ?? "an event that is gone again"}`, each.before && `Now: ${each.now ?? "not there"}`,
      each.before && each.before !== each.now && button("Bring back", restore(each.id))))) || h("p", {}, "It changed no event."));
}

function changeItem(change) {
  const { id, made, origin, summary, undone, undoes } = change;
  const [label, path, done] = undoes ? ["Redo", "redo", "Redone"] : ["Undo", "undo", "Undone"];
  return item(summary, `${BY[origin]} · ${sayDay(made)} ${made.slice(11, 16)}${undone ? " · undone" : ""}`,
    button("Events", () => showEvents(change), { class: "plain", "aria-label": `Events of ${summary}` }),
    !undone && button(label, () => send(path, { id }, done), { "aria-label": `${label} ${summary}` }));
}

const clear = () => settle(async () => {
  await ask("Erase the history?", "Nothing can be undone or brought back afterwards.", { yes: "Erase" });
  await remove("history");
}, "Erased the history");

export async function historyPage(before) {
  const changes = await get("history", { last: PAGE, before: before || null });
  return h("div", { class: "sheet narrow stack" }, h("h1", {}, "History"),
    changes.length ? h("section", { class: "panel stack" }, list(changes.map(changeItem)),
      row(changes.length === PAGE && h("a", { href: `#/history/${changes.at(-1).id}` }, "Earlier"), button("Erase the history", clear, { class: "plain" })))
      : empty("undo", "Nothing has changed yet", "Whatever is replaced or removed can be brought back here for 90 days."));
}
