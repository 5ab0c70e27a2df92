import { act, settle } from "../actions.js";
import { download, get, post, put, remove, save, session, upload } from "../api.js";
import { button, count, field, form, h, iconButton, input, item, list, panel, row, select } from "../dom.js";
import { travelForm } from "../parts/conflict-card.js";
import { ask, showSecret } from "../parts/dialog.js";
import { fileButton } from "../parts/importing.js";
import { sayDay } from "../time.js";
import { calendarsPanel } from "./settings-calendars.js";
import { syncPanel } from "./settings-sync.js";

const LABELS = {
  me: "Your addresses", tz: "Time zone", hours: "Hours", home_place: "Home", travel_mode: "Getting about",
  calendar: "Calendar for new events", date_order: "Dates in CSV files", conflict_method: "Ranking",
  webhook_url: "Webhook", digest_time: "Evening digest",
};
const SCOPES = { full: "Everything", read: "Read only", feed: "The feed", calls: "Answering calls" };

function preferences(settings) {
  const control = ({ name, value, source, choices }) => {
    const onchange = ({ target }) => settle(() => put(`config/${name}`, { value: target.value }), "Saved");
    const more = { onchange, disabled: source.startsWith("DAYWISE_"), "data-key": name };
    if (!choices.length) return input(name, { value, ...more });
    return select(Object.fromEntries([...(value ? [] : [["", "Ask"]]), ...choices.map((each) => [each, each])]), value, more);
  };
  const fields = settings.map((each) =>
    field(LABELS[each.name] ?? each.name, control(each), each.source.startsWith("DAYWISE_") ? `Set by ${each.source}` : each.help));
  const isCommon = (at) => Object.hasOwn(LABELS, settings[at].name);
  return panel("You", h("div", { class: "columns" }, fields.filter((_, at) => isCommon(at))),
    h("details", {}, h("summary", {}, "More settings"), h("div", { class: "columns" }, fields.filter((_, at) => !isCommon(at)))));
}

function placesPanel({ places, stated, unknown }) {
  const state = (origin, destination, minutes) => act(async () => (await post("places/travel", { origin, destination, minutes }), "Saved"));
  const place = (name, label) => field(label, input(name, { required: true, list: "places" }));
  const oneWay = stated.filter((each, at) =>
    !stated.slice(0, at).some((back) => back.origin === each.destination && back.destination === each.origin && back.minutes === each.minutes));
  return panel("Places and travel",
    unknown.length > 0 && [h("small", {}, "No time is known for these journeys, tightest first."), unknown.slice(0, 8).map((each) => travelForm(each.origin, each.destination))],
    form(({ origin, destination, minutes }) => state(origin, destination, Number(minutes)), { class: "row fields" },
      place("origin", "From"), place("destination", "To"), field("Minutes", input("minutes", { type: "number", min: 0, required: true })), h("button", {}, "Add time")),
    form((alias) => act(async () => (await post("places/alias", alias), `${alias.name} is now ${alias.main}`)), { class: "row fields" },
      place("name", "This name"), place("main", "Is the same place as"), h("button", {}, "Merge")),
    h("details", {}, h("summary", {}, `${count(oneWay.length, "stated time")}, ${count(places.length, "place")}`),
      list(oneWay.map(({ origin, destination, minutes }) =>
        item(`${origin} – ${destination}`, `${minutes} min`, iconButton("close", `Forget ${origin} to ${destination}`, () => state(origin, destination, null))))),
      list(places.map((each) => item(each.name, [count(each.events, "event"), ...each.aliases].join(" · "))))),
    h("datalist", { id: "places" }, places.map(({ name }) => h("option", { value: name }))));
}

function accessPanel(tokens) {
  const create = (wanted) => settle(async () => showSecret("Your token", "Keep it now; only its hash is stored.", (await post("tokens", wanted)).secret));
  const link = () => settle(async () =>
    showSecret("Sign-in link", "It works once, within ten minutes.", `${location.origin}/#code=${(await post("tokens/link")).secret}`));
  return panel("Access",
    list(tokens.map(({ id, name, scope, made }) => item(name, `${SCOPES[scope] ?? "Signed in"} · since ${sayDay(made)}`,
      button("Revoke", () => settle(() => remove(`tokens/${id}`), "Revoked"), { class: "plain", "aria-label": `Revoke ${name}` })))),
    form(create, { class: "row fields" }, field("A token for", input("name", { required: true })), field("It may reach", select(SCOPES, "read", { name: "scope" })), h("button", {}, "Make token")),
    row(button("Sign in another device", link), button("Sign out", () => settle(() => post("sign-out"))), h("a", { href: "#/api" }, "The HTTP API")));
}

const dataPanel = () =>
  panel("Your data", row(
    button("Export calendars", () => settle(() => download("export", "daywise.ics"))),
    button("Export everything", () => settle(() => download("backup", "daywise-backup.zip"))),
    fileButton("Redact a file for a bug report", (files) => settle(async () => {
      save(new Blob([(await upload("redact", files)).text]), "redacted.ics");
    }, "Saved a copy. It still shows when you are busy."))));

function accountPanel() {
  const secret = (name, label, autocomplete) => field(label, input(name, { type: "password", required: true, autocomplete }));
  const erase = (proof) => settle(async () => {
    await ask("Delete your account?", "Everything that Daywise holds about you is erased, for good. Your own calendar stays as it is.", { yes: "Delete it all" });
    await post("me/delete", proof);
  }, "Deleted");
  return panel("Account",
    form((wanted) => settle(() => put("me/password", wanted), "Changed. Sign in again."), { class: "row fields" },
      secret("password", "Password", "current-password"), secret("new", "New password", "new-password"), h("button", {}, "Change")),
    form(erase, { class: "row fields" }, secret("password", "Your password, to delete everything", "current-password"), h("button", { class: "danger" }, "Delete account")));
}

export async function settingsPage() {
  const [calendars, sync, settings, places, tokens] = await Promise.all([calendarsPanel(), syncPanel(), ...["config", "places", "tokens"].map((each) => get(each))]);
  return h("div", { class: "sheet narrow stack" }, h("h1", {}, session.hosted ? `Settings for ${session.user}` : "Settings"),
    calendars, sync, preferences(settings), placesPanel(places), accessPanel(tokens), dataPanel(), session.hosted && accountPanel());
}
