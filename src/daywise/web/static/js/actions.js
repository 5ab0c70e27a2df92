// What follows every action: a word on how it went, a way back, and a fresh page.

import { Failure, post } from "./api.js";
import { button, h } from "./dom.js";
import { Cancelled, ask } from "./parts/dialog.js";

let timer;

export function toast(text, { failed, action } = {}) {
  const place = document.getElementById("toasts");
  place.replaceChildren(h("div", { class: ["toast", failed && "failed"] }, h("span", {}, text), action));
  clearTimeout(timer);
  timer = setTimeout(() => place.replaceChildren(), 10_000);
}

export const refresh = () => dispatchEvent(new Event("refresh"));

/** Run `work`, and show the text that it returns. */
export async function act(work, { undoable = true } = {}) {
  try {
    const said = await work();
    dispatchEvent(new Event("decided"));
    if (typeof said === "string") toast(said, { action: undoable && button("Undo", undo) });
  } catch (error) {
    if (error instanceof Failure) {
      const stale = "The calendar has changed since, so nothing was done. This is how it stands now.";
      toast(error.status === 409 && undoable ? stale : error.message, { failed: true });
    } else if (!(error instanceof Cancelled)) throw error;
  }
  refresh();
}

/** For what `undo` cannot take back. */
export const settle = (work, said) => act(async () => [await work(), said].findLast(Boolean), { undoable: false });

export const undo = () => settle(async () => `Undone: ${(await withConsent((notify) => post("undo", { notify }))).summary}`);

/** Run `work(notify)`, asking first if other people would be told. */
export async function withConsent(work) {
  try {
    return await work(false);
  } catch (error) {
    if (error.status !== 428) throw error;
    await ask("Go ahead?", error.message, { yes: "Go ahead" });
    return work(true);
  }
}
