import { useRef, useState } from "preact/hooks";
import type { Json } from "../../api/types";
import { useData } from "../../core/data";
import { inOwnClock, sayDay } from "../../core/locale";
import { dotted, percent } from "../../core/words";
import type { Work, Writer } from "../../ui/action";
import { ActionButton, Button } from "../../ui/button";
import { confirm } from "../../ui/dialog";
import { TextField } from "../../ui/fields";
import { AddingForm, Submit, useForm } from "../../ui/form";
import { Empty, Item, List, Loaded, Panel } from "../../ui/layout";
import { LineChart, type Point } from "./chart";

type Episode = Json<"Episode">;

const PAGE = 25;
const ACCEPTANCE_WINDOW = 20;
const STIMULI: Partial<Record<Episode["stimulus"], string>> = {
  accepted: "You took the suggestion",
  overruled: "You chose otherwise",
  recovered: "Found in your calendar",
};

function Acceptance({ curve }: { curve: Json<"Acceptance">[] }) {
  const [first, last] = [curve[0], curve.at(-1)];
  if (!first || !last || first === last)
    return (
      <Empty icon="chart" title="No curve yet">
        It appears once you have resolved two conflicts.
      </Empty>
    );
  const points = curve.map(({ rate }, at): Point => [at / (curve.length - 1), rate]);
  return (
    <>
      <div class="row">
        <span class="figure">{percent(last.rate)}</span>
        <small>of your last {Math.min(curve.length, ACCEPTANCE_WINDOW)} decisions</small>
      </div>
      <LineChart
        label="How often you took the first fix, over time"
        points={points}
        ends={[sayDay(first.made), sayDay(last.made)]}
        marked={points.at(-1)}
      />
    </>
  );
}

async function addRule(api: Writer, body: Json<"RuleText">) {
  const { text, warning, replaced } = await api.post("/rules", { body });
  return `Added the rule: ${text}${replaced && `. It replaced: ${replaced}`}${warning && `. But ${warning}`}`;
}

const removeRule =
  ({ id, text }: Json<"StatedRule">): Work =>
  async (api) => {
    await api.delete("/rules/{rule}", { path: { rule: id } });
    return `Removed the rule: ${text}`;
  };

function Rules({ stated }: { stated: Json<"StatedRule">[] }) {
  const form = useForm({ text: "" });
  return (
    <>
      <List>
        {stated.map((rule) => (
          <Item key={rule.id} title={rule.text} note={`${rule.warning} ${rule.summary}`.trim()}>
            <ActionButton icon="close" label={`Remove the rule ${rule.text}`} action={removeRule(rule)} />
          </Item>
        ))}
      </List>
      <AddingForm form={form} submit={addRule}>
        <TextField
          label="A rule always wins over what was learned"
          bind={form.bind("text")}
          required
          placeholder="Family outranks Gym"
        />
        <Submit class="">Add rule</Submit>
      </AddingForm>
    </>
  );
}

function EpisodeItem({ episode }: { episode: Episode }) {
  const { id, made, stimulus } = episode;
  const summary = inOwnClock(episode.summary);
  const forget: Work = async (api) => {
    await api.delete("/decisions/{decision}", { path: { decision: id } });
    return `Forgot ${summary}`;
  };
  return (
    <Item title={summary} note={dotted(sayDay(made), STIMULI[stimulus])}>
      <ActionButton class="plain" label={`Forget ${summary}`} action={forget}>
        Forget
      </ActionButton>
    </Item>
  );
}

const forgetAll: Work = async (api) => {
  await confirm(
    "Forget every decision?",
    "This cannot be undone. Your calendar stays as it is.",
    "Forget them all",
  );
  await api.delete("/decisions");
  return "Forgot every decision";
};

interface DecisionsProps {
  episodes: Episode[];
  /** The id that each page up to this one goes on from. */
  trail: number[];
  turnTo(trail: number[]): void;
  turning: boolean;
}

function Decisions({ episodes, trail, turnTo, turning }: DecisionsProps) {
  const top = useRef<HTMLDivElement>(null);
  const last = episodes.length > PAGE ? episodes[PAGE - 1] : undefined;
  function turn(to: number[]) {
    turnTo(to);
    top.current?.closest("section")?.scrollIntoView();
  }
  if (!episodes.length && !trail.length) return <p class="quiet">None yet.</p>;
  return (
    <div class="stack" ref={top}>
      <List>
        {episodes.slice(0, PAGE).map((each) => (
          <EpisodeItem key={each.id} episode={each} />
        ))}
      </List>
      <div class="row">
        {trail.length > 0 && (
          <Button icon="left" busy={turning} onClick={() => turn(trail.slice(0, -1))}>
            Later
          </Button>
        )}
        {last && (
          <Button icon="right" busy={turning} onClick={() => turn([...trail, last.id])}>
            Earlier
          </Button>
        )}
        <span class="grow" />
        <ActionButton class="danger" action={forgetAll} onDone={() => turnTo([])}>
          Forget everything
        </ActionButton>
      </div>
    </div>
  );
}

export function ConflictsTab() {
  const [trail, turnTo] = useState<number[]>([]);
  // One more than is shown tells whether there is an earlier page.
  const insights = useData("/insights", {
    query: { episodes: PAGE + 1, before: trail.at(-1), arrivals: false },
  });
  return (
    <Loaded of={insights}>
      {({ acceptance, rules, sentences, episodes }) => (
        <div class="columns">
          <div class="stack">
            <Panel title="First fix taken">
              <Acceptance curve={acceptance} />
            </Panel>
            <Panel title="Your rules">
              <Rules stated={rules} />
            </Panel>
            <Panel title="What Daywise has learned">
              <List>
                {sentences.map((each) => (
                  <Item key={each} title={inOwnClock(each)} />
                ))}
              </List>
              {!sentences.length && (
                <Empty icon="spark" title="Nothing yet">
                  Each conflict that you resolve teaches it.
                </Empty>
              )}
            </Panel>
          </div>
          <Panel title={trail.length ? "Earlier decisions" : "Latest decisions"}>
            <Decisions episodes={episodes} trail={trail} turnTo={turnTo} turning={insights.outdated} />
          </Panel>
        </div>
      )}
    </Loaded>
  );
}
