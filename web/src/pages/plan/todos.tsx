// The open tasks that drafts find time for.

import type { Json } from "../../api/types";
import { useData } from "../../core/data";
import { sayDay } from "../../core/locale";
import { shifted } from "../../core/time";
import { dotted, pastTense } from "../../core/words";
import type { Work, Writer } from "../../ui/action";
import { ActionButton } from "../../ui/button";
import { TextField } from "../../ui/fields";
import { AddingForm, Submit, useForm } from "../../ui/form";
import { Item, List, Loaded, Panel } from "../../ui/layout";

const BLANK = { title: "", minutes: "60", due: "" };

async function add(api: Writer, { title, minutes, due }: typeof BLANK) {
  const added = await api.post("/todo", { body: { title, minutes: Number(minutes), due: due || null } });
  return `Added ${added.title}`;
}

function TodoItem({ todo: { id, title, minutes, due } }: { todo: Json<"Todo"> }) {
  const finish: Work = async (api) =>
    pastTense((await api.post("/mark/{task}", { path: { task: id }, body: { status: "done" } })).summary);
  // What is due by the end of a day is due at the next midnight.
  return (
    <Item title={title} note={dotted(`${minutes} min`, due && `due ${sayDay(shifted(due, -1))}`)}>
      <ActionButton icon="check" label={`${title} is done`} action={finish} />
    </Item>
  );
}

export function Todos() {
  const todos = useData("/todo");
  const form = useForm(BLANK);
  return (
    <Panel title="Open tasks">
      <Loaded of={todos}>
        {(all) => (
          <List>
            {all.map((each) => (
              <TodoItem key={each.id} todo={each} />
            ))}
          </List>
        )}
      </Loaded>
      <AddingForm form={form} submit={add}>
        <TextField label="Task" bind={form.bind("title")} required />
        <TextField label="Minutes" type="number" min={5} bind={form.bind("minutes")} required />
        <TextField label="Due" type="date" bind={form.bind("due")} />
        <Submit class="">Add task</Submit>
      </AddingForm>
    </Panel>
  );
}
