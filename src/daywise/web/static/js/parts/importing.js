// Files in: by a drop anywhere on the page, or by a chooser.

import { settle, toast } from "../actions.js";
import { upload } from "../api.js";
import { button, count, h, icon, item, list } from "../dom.js";
import { ask, openDialog } from "./dialog.js";

/** Upload, and ask which way round the dates are if the file does not say. */
export async function uploadDated(path, files) {
  toast("Reading…");
  try {
    return await upload(path, files);
  } catch (error) {
    if (error.remedy?.what !== "date_order") throw error;
    const orders = { "day-first": "Day first", "month-first": "Month first" };
    return upload(path, files, { date_order: await ask("Which comes first?", error.message, orders) });
  }
}

const showProblems = (items) => items.length > 0 && openDialog("Imported, with some problems", list(items.slice(0, 20)));

export const importCalendars = (files) =>
  settle(async () => {
    const results = await uploadDated("import", files);
    showProblems(results.flatMap((each) => each.problems.map((problem) => item(problem, each.calendar))));
    const total = (name) => results.reduce((sum, each) => sum + each[name], 0);
    return [
      `${count(total("added"), "event")} added`, total("updated") && `${total("updated")} updated`,
      total("missing") && `${total("missing")} kept that the file no longer holds`,
      total("disputed") && `${total("disputed")} to decide on in the inbox`,
      total("recovered") && `${count(total("recovered"), "past decision")} found to learn from`,
    ].filter(Boolean).join(", ");
  });

/** For diaries and call logs. */
export const importLog = (path) => (files) =>
  settle(async () => {
    const results = await uploadDated(path, files);
    showProblems(results.flatMap((each) => each.problems.map((problem) => item(problem, each.file))));
    return results.map(({ file, added, known }) => `${file}: ${added} added, ${known} already there`).join(". ");
  });

const chooser = (take, more) => h("input", { type: "file", multiple: true, onchange: ({ target }) => take([...target.files]), ...more });

export function fileButton(label, take) {
  const hidden = chooser(take, { hidden: true, "aria-label": label });
  return [button([icon("upload"), label], () => hidden.click()), hidden];
}

export const dropZone = (title, hint, take) =>
  Object.assign(h("label", { class: "drop" }, icon("upload"), h("strong", {}, title), h("small", {}, hint), chooser(take, { class: "unseen" })), { take });

/** A drop goes to the page's own zone, and otherwise is taken for a calendar. */
export function acceptDrops() {
  const mark = (on) => (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", on);
    if (event.type === "drop") (document.querySelector(".drop")?.take ?? importCalendars)([...event.dataTransfer.files]);
  };
  addEventListener("dragover", mark(true));
  addEventListener("dragleave", mark(false));
  addEventListener("drop", mark(false));
}
