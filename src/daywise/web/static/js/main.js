// The frame: which page is shown, and the keys that work everywhere.

import { refresh, toast, undo } from "./actions.js";
import { get, session, signIn } from "./api.js";
import { button, empty, h, icon } from "./dom.js";
import { apiPage } from "./pages/api.js";
import { calendarPage } from "./pages/calendar.js";
import { historyPage } from "./pages/history.js";
import { inboxPage } from "./pages/inbox.js";
import { insightsPage } from "./pages/insights.js";
import { planPage } from "./pages/plan.js";
import { settingsPage } from "./pages/settings.js";
import { signInPage } from "./pages/sign-in.js";
import { todayPage } from "./pages/today.js";
import { openEditor } from "./parts/editor.js";
import { acceptDrops } from "./parts/importing.js";
import { isTyping, onKeys, showKeys } from "./parts/keys.js";
import { openSearch } from "./parts/search.js";

// A page is a function from the rest of the address to an element. A skill's own pages are tabs of Insights.
const PAGES = {
  today: ["Today", "sun", todayPage],
  calendar: ["Calendar", "calendar", calendarPage],
  inbox: ["Inbox", "inbox", inboxPage],
  plan: ["Plan", "spark", planPage],
  insights: ["Insights", "chart", insightsPage],
  history: ["History", "undo", historyPage],
  settings: ["Settings", "sliders", settingsPage],
};
const [nav, page] = ["nav", "page"].map((id) => document.getElementById(id));
const waiting = h("span", { class: "count", hidden: true });
let latest = 0;

function showNav(current) {
  if (!nav.hasChildNodes()) {
    nav.append(
      h("div", { class: "brand" }, h("img", { src: "icon.svg", alt: "", width: 26 }), "Daywise"),
      ...Object.entries(PAGES).map(([path, [label, picture]]) =>
        h("a", { href: `#/${path}` }, icon(picture), label, path === "inbox" && waiting)),
      button([h("kbd", {}, "?"), "Keys"], showKeys, { class: "plain" }),
    );
  }
  for (const link of nav.querySelectorAll("a")) link.ariaCurrent = link.hash === `#/${current}` ? "page" : null;
  get("inbox/count").then((number) => Object.assign(waiting, { textContent: number, hidden: !number }), () => {});
}

async function build() {
  if (location.hash.startsWith("#code=")) {
    const code = location.hash.slice("#code=".length);
    history.replaceState(null, "", "#/today");
    await signIn({ code }).catch((error) => toast(error.message, { failed: true }));
  }
  const [name, ...rest] = location.hash.slice(2).split("/");
  if (name === "api") return apiPage();
  try {
    Object.assign(session, await get("me"));
    const current = Object.hasOwn(PAGES, name) ? name : "today";
    document.title = `${PAGES[current][0]} · Daywise`;
    showNav(current);
    return await PAGES[current][2](...rest);
  } catch (error) {
    if (error.status === undefined) throw error;
    if (error.status !== 401) return empty("alert", error.message, button("Try again", refresh));
    nav.replaceChildren();
    return signInPage();
  }
}

/** Draw the page again, leaving the focus and the scrolling where they were. */
async function show({ afresh } = {}) {
  const turn = ++latest;
  const built = await build();
  if (turn !== latest) return;
  const keyed = (selector) => [...page.querySelectorAll(selector)];
  const focused = document.activeElement.closest("#page [data-key]")?.dataset.key;
  const card = keyed(".card").findIndex((each) => each.contains(document.activeElement));
  const scrolled = afresh ? [] : keyed("aside").map((each) => each.scrollTop);
  page.replaceChildren(built);
  if (afresh) page.scrollTop = 0;
  keyed("aside").forEach((each, at) => (each.scrollTop = scrolled[at] ?? 0));
  const heir = keyed("[data-key]").find((each) => each.dataset.key === focused);
  (heir ?? (card < 0 ? null : (keyed(".card")[card] ?? keyed(".card").at(-1))))?.focus({ preventScroll: true });
}

function refreshIfIdle() {
  const busy = document.hidden || isTyping() || document.querySelector("dialog, .ghost, #page details[open]");
  if (!busy) refresh();
}

onKeys(document.body, {
  u: undo,
  c: () => openEditor(),
  "/": openSearch,
  "?": showKeys,
  i: () => (location.hash = "#/inbox"),
  h: () => (location.hash = "#/today"),
});
acceptDrops();
addEventListener("hashchange", () => show({ afresh: true }));
addEventListener("refresh", () => show());
addEventListener("visibilitychange", refreshIfIdle);
setInterval(refreshIfIdle, 60_000);
show();
