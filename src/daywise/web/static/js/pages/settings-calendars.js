import { act, settle } from "../actions.js";
import { get, patch, remove, session } from "../api.js";
import { checkbox, count, h, iconButton, lines, list, panel, row, select } from "../dom.js";
import { ask } from "../parts/dialog.js";
import { fileButton, importCalendars } from "../parts/importing.js";
import { sayAgo } from "../time.js";

const ROLES = { mine: "Mine", shared: "Shared", information: "Information only" };

function calendarItem({ id, name, role, read_only, events, refreshed, connection, unsent }) {
  const change = (changes) => act(async () => (await patch(`calendars/${id}`, changes), `Changed ${name}`));
  const lost = unsent ? ` ${count(unsent, "change")} not sent yet will be lost.` : "";
  const forget = () => settle(async () => {
    await ask(`Remove ${name}?`, `Daywise forgets it and the changes made to it here. This cannot be undone.${lost}`, { yes: "Remove" });
    await remove(`calendars/${id}`, { discard: unsent > 0 });
  }, `Removed ${name}`);
  return h("li", { class: "wraps" },
    lines(name, [count(events, "event"), refreshed && `${connection ? "synced" : "imported"} ${sayAgo(refreshed, session.now)}`].filter(Boolean).join(" · ")),
    select(ROLES, role, { "aria-label": `Whose ${name} is`, "data-key": id, onchange: ({ target }) => change({ role: target.value }) }),
    checkbox("Read-only", { checked: read_only, onchange: ({ target }) => change({ read_only: target.checked }) }),
    iconButton("close", `Remove ${name}`, forget));
}

export async function calendarsPanel() {
  const calendars = await get("calendars");
  return panel("Calendars", list(calendars.map(calendarItem)) || h("p", { class: "quiet" }, "None yet."),
    row(fileButton("Import a file", importCalendars)));
}
