import { act, settle } from "../actions.js";
import { get, post, remove } from "../api.js";
import { button, empty, field, form, h, iconButton, input, item, list, panel, percent, row, stack } from "../dom.js";
import { lineChart } from "../parts/chart.js";
import { ask } from "../parts/dialog.js";
import { sayDay } from "../time.js";

const STIMULI = { accepted: "You took the suggestion", overruled: "You chose otherwise", recovered: "Found in your calendar", added: "Arrived" };

function acceptance(curve) {
  if (curve.length < 2) return empty("chart", "No curve yet", "It appears once you have resolved two conflicts.");
  return [
    row(h("span", { class: "figure" }, percent(curve.at(-1).rate)), h("small", {}, `of your last ${Math.min(curve.length, 20)} decisions`)),
    lineChart("How often you took the first fix, over time", curve.map(({ rate }, at) => [at / (curve.length - 1), rate]),
      [curve[0], curve.at(-1)].map(({ made }) => sayDay(made))),
  ];
}

function rules(stated) {
  const withdraw = ({ id, text }) => act(async () => (await remove(`rules/${id}`), `Removed the rule: ${text}`));
  const reach = ({ summary, warning }) => `${warning} ${summary}`.trim();
  const add = (rule) => act(async () => {
    const { text, warning } = await post("rules", rule);
    return warning ? `From now on: ${text}. But ${warning}` : `From now on: ${text}`;
  });
  return [
    list(stated.map((rule) => item(rule.text, reach(rule), iconButton("close", `Remove the rule ${rule.text}`, () => withdraw(rule))))),
    form(add, { class: "row fields" },
      field("A rule always wins over what was learned", input("text", { required: true, placeholder: "Family outranks Gym", "data-key": "rule" })),
      h("button", {}, "Add rule")),
  ];
}

function episodes(latest) {
  const forget = (id) => settle(() => remove(`decisions/${id}`), "Forgotten");
  const forgetAll = () => settle(async () => {
    await ask("Forget every decision?", "This cannot be undone. Your calendar stays as it is.", { yes: "Forget them all" });
    await remove("decisions");
  }, "Forgotten");
  const episode = ({ id, made, stimulus, summary }) =>
    item(summary, `${sayDay(made)} · ${STIMULI[stimulus]}`, stimulus !== "added" && button("Forget", () => forget(id), { class: "plain", "aria-label": `Forget ${summary}` }));
  return latest.length ? [list(latest.map(episode)), row(button("Forget everything", forgetAll, { class: "danger" }))] : h("p", { class: "quiet" }, "None yet.");
}

export async function conflictsTab() {
  const found = await get("insights", { episodes: 25 });
  return h("div", { class: "columns" },
    stack(panel("First fix taken", acceptance(found.acceptance)), panel("Your rules", rules(found.rules)),
      panel("What Daywise has learned", list(found.sentences.map((each) => item(each))) || empty("spark", "Nothing yet", "Each conflict that you resolve teaches it."))),
    panel("Latest decisions", episodes(found.episodes)));
}
