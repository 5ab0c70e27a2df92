// Calendars, diaries, call logs and contacts from files.

import { Failure } from "../api/client";
import type { Json } from "../api/types";
import { count } from "../core/words";
import type { Work } from "../ui/action";
import { ActionButton, Button } from "../ui/button";
import { ask, Cancelled, Dialog, openDialog, useCloseDialog } from "../ui/dialog";
import { TextField } from "../ui/fields";
import type { FileWork } from "../ui/files";
import { useForm } from "../ui/form";
import { Item, List } from "../ui/layout";

const PROBLEMS_SHOWN = 20;
const ORDERS = { "day-first": "Day first", "month-first": "Month first" };

/** What a file may leave open. */
interface Answers {
  date_order?: keyof typeof ORDERS;
  person?: string;
  calendar?: string;
}

interface Question {
  title: string;
  text: string;
  label: string;
}

function NameDialog({ title, text, label, answer }: Question & { answer(name: string): void }) {
  const form = useForm({ name: "" });
  function onSubmit(event: Event) {
    event.preventDefault();
    answer(form.values.name);
  }
  return (
    <Dialog title={title}>
      <p>{text}</p>
      <form class="row fields" onSubmit={onSubmit}>
        <TextField label={label} bind={form.bind("name")} required autofocus />
        <button type="submit" class="primary">
          Import
        </button>
      </form>
    </Dialog>
  );
}

async function askName(question: Question) {
  const name = await openDialog<string>((close) => <NameDialog {...question} answer={close} />);
  if (!name) throw new Cancelled();
  return name;
}

async function answerTo(error: unknown): Promise<Answers> {
  if (!(error instanceof Failure) || error.remedy?.kind !== "give") throw error;
  const text = error.message;
  switch (error.remedy.what) {
    case "date_order":
      return { date_order: await ask("Which comes first?", text, ORDERS) };
    case "person":
      return { person: await askName({ title: "Which are you?", text, label: "Your name or address" }) };
    case "calendar":
      return { calendar: await askName({ title: "What is it called?", text, label: "Name" }) };
    default:
      throw error;
  }
}

/** Sends again, with each answer that the server asks for. */
async function answering<T>(
  send: (answers: Answers) => Promise<T>,
  answers: Answers = {},
): Promise<[T, Answers]> {
  try {
    return [await send(answers), answers];
  } catch (error) {
    const more = await answerTo(error);
    // The same answer would only bring the same question.
    if (JSON.stringify({ ...answers, ...more }) === JSON.stringify(answers)) throw error;
    return answering(send, { ...answers, ...more });
  }
}

const Problems = ({ all }: { all: [source: string, problem: string][] }) => (
  <List>
    {all.slice(0, PROBLEMS_SHOWN).map(([source, problem]) => (
      <Item key={source + problem} title={problem} note={source} />
    ))}
    {all.length > PROBLEMS_SHOWN && <Item title={`And ${all.length - PROBLEMS_SHOWN} more`} />}
  </List>
);

function showProblems(all: [source: string, problem: string][]) {
  if (!all.length) return;
  openDialog(() => (
    <Dialog title="Imported, with some problems">
      <Problems all={all} />
    </Dialog>
  ));
}

type Imported = Json<"Imported">;
type Tally = "added" | "updated" | "unchanged" | "disputed" | "missing" | "recovered" | "pruned";

const total = (results: Imported[], name: Tally) => results.reduce((sum, each) => sum + each[name], 0);
const toDecide = (results: Imported[]) =>
  total(results, "disputed") && `${total(results, "disputed")} to decide on in the inbox`;

function MissingDialog({ results, prune }: { results: Imported[]; prune: Work }) {
  const close = useCloseDialog();
  const named = results.flatMap(({ calendar, missing_examples }) =>
    missing_examples.map((event) => ({ calendar, event })),
  );
  const missing = total(results, "missing");
  return (
    <Dialog title={`The file no longer holds ${count(missing, "event")}`}>
      <List>
        {named.map(({ calendar, event }) => (
          <Item key={calendar + event} title={event} note={calendar} />
        ))}
        {missing > named.length && <Item title={`And ${missing - named.length} more`} />}
      </List>
      <p>They stay here unless you remove them, which can be undone.</p>
      <div class="row end">
        <Button autofocus onClick={close}>
          Keep them
        </Button>
        <ActionButton class="danger" action={prune} onDone={close}>
          Remove them
        </ActionButton>
      </div>
    </Dialog>
  );
}

export const importCalendars: FileWork = async (api, files) => {
  const [results, answers] = await answering((more) => api.post("/import", { form: { files, ...more } }));
  const prune: Work = async (later) => {
    const pruned = await later.post("/import", { form: { files, ...answers, prune: true } });
    return [`Removed ${count(total(pruned, "pruned"), "event")}`, toDecide(pruned)]
      .filter(Boolean)
      .join(", ");
  };
  const sum = (name: Tally) => total(results, name);
  if (sum("missing")) openDialog(() => <MissingDialog results={results} prune={prune} />);
  showProblems(
    results.flatMap(({ calendar, problems }) => problems.map((each): [string, string] => [calendar, each])),
  );
  return [
    `Added ${count(sum("added"), "event")}`,
    sum("updated") && `${sum("updated")} updated`,
    sum("unchanged") && `${sum("unchanged")} already there`,
    toDecide(results),
    sum("recovered") && `${count(sum("recovered"), "past decision")} found to learn from`,
  ]
    .filter(Boolean)
    .join(", ");
};

/** For diaries, and for call logs and contacts. */
export const importLog =
  (path: "/log/import" | "/calls/import"): FileWork =>
  async (api, files) => {
    const [results] = await answering((more) => api.post(path, { form: { files, ...more } }));
    showProblems(
      results.flatMap(({ file, problems }) => problems.map((each): [string, string] => [file, each])),
    );
    return results
      .map(({ file, added, known }) => `${file}: ${added} added, ${known} already there`)
      .join(". ");
  };
