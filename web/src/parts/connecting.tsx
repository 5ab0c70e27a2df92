// Connecting a calendar's server, and syncing with it.

import { Failure, get } from "../api/client";
import type { Json } from "../api/types";
import { count } from "../core/words";
import { Refusal, type Work, type Writer } from "../ui/action";
import { confirm, Dialog, openDialog, useCloseDialog } from "../ui/dialog";
import { TextField } from "../ui/fields";
import { Form, Submit, useForm } from "../ui/form";
import { toast } from "../ui/toast";

/** A round tells only what it did. What waits from earlier rounds is in the status. */
function sayRound(
  { name, added, updated, removed, sent, error, problems }: Json<"Synced">,
  all: Json<"Status">[],
) {
  const { undecided = 0, withheld = 0, unsent = 0 } = all.find((each) => each.name === name) ?? {};
  const parts = [
    ...Object.entries({ added, updated, removed, sent }).map(
      ([what, number]) => number && `${number} ${what}`,
    ),
    undecided && `${count(undecided, "event")} to decide on in the inbox`,
    withheld && `${count(withheld, "deletion")} to confirm`,
    unsent && `${count(unsent, "change")} not sent yet`,
    problems.length && count(problems.length, "problem"),
  ];
  return error
    ? `${name} did not sync: ${error.replace(/\.$/, "")}`
    : `Synced ${name}: ${parts.filter(Boolean).join(", ") || "no changes"}`;
}

async function sayRounds(rounds: Json<"Synced">[]) {
  const all = await get("/sync");
  return rounds.map((each) => sayRound(each, all)).join(". ");
}

/** It fails if any connection did. */
export const syncNow =
  (body: Json<"Round"> = {}): Work =>
  async (api) => {
    const rounds = await api.post("/sync", { body });
    const said = await sayRounds(rounds);
    if (rounds.some(({ error }) => error)) throw new Refusal(said);
    return said;
  };

async function connect(api: Writer, body: Json<"NewConnection">) {
  const add = (body: Json<"NewConnection">) =>
    api.post("/sync/add", { body }).catch((error) => {
      const lacksPassword = error instanceof Failure && /^password(_source)?$/.test(error.remedy?.what ?? "");
      throw lacksPassword ? new Refusal(`Give the app password for ${body.user || "this address"}.`) : error;
    });
  const round = await add(body).catch(async (error) => {
    if (!(error instanceof Failure && error.remedy?.what === "allow_http")) throw error;
    await confirm(
      "Connect without encryption?",
      "Anyone on the way could read your password.",
      "Connect anyway",
    );
    return add({ ...body, allow_http: true });
  });
  // The connection is stored even if its first round fails, so the form has done its work.
  toast(await sayRounds([round]), { failed: !!round.error });
}

function ConnectDialog({ onDone }: { onDone(): void }) {
  const form = useForm({ name: "", url: "", user: "", password: "" });
  return (
    <Dialog title="Connect a calendar">
      <Form form={form} submit={connect} onDone={onDone}>
        <TextField label="Name" bind={form.bind("name")} required autofocus placeholder="Work" />
        <TextField
          label="Address"
          bind={form.bind("url")}
          required
          inputMode="url"
          autocapitalize="none"
          placeholder="caldav.fastmail.com"
          hint="A CalDAV server syncs both ways. Google's secret address and Outlook's published calendar are read-only."
        />
        <div class="row">
          <TextField label="User" bind={form.bind("user")} autocapitalize="none" />
          <TextField
            label="App password"
            bind={form.bind("password")}
            type="password"
            autocomplete="new-password"
          />
        </div>
        <div class="row end">
          <Submit>Connect</Submit>
        </div>
      </Form>
    </Dialog>
  );
}

/** Connect a calendar's server. Resolves to true once one is connected. */
export const openConnect = () => openDialog<true>((close) => <ConnectDialog onDone={() => close(true)} />);

function PasswordDialog({ name }: { name: string }) {
  const form = useForm({ password: "" });
  async function change(api: Writer, body: { password: string }) {
    await api.put("/sync/{name}/password", { path: { name }, body });
    return `Changed the password of ${name}`;
  }
  return (
    <Dialog title={`Password of ${name}`}>
      <Form form={form} submit={change} onDone={useCloseDialog()}>
        <TextField
          label="New app password"
          bind={form.bind("password")}
          type="password"
          autocomplete="new-password"
          required
          autofocus
          hint="The old one stays unless the server accepts this one."
        />
        <div class="row end">
          <Submit>Change password</Submit>
        </div>
      </Form>
    </Dialog>
  );
}

export const openPasswordChange = (name: string) => openDialog(() => <PasswordDialog name={name} />);
