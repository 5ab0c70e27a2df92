// The browsers and programs that can get in.

import type { Json } from "../../api/types";
import { useData } from "../../core/data";
import { sayClock, sayDay } from "../../core/locale";
import { href } from "../../core/router";
import { useSession } from "../../core/session";
import { dotted } from "../../core/words";
import { newToken, showSecret } from "../../parts/secret";
import type { Work, Writer } from "../../ui/action";
import { ActionButton } from "../../ui/button";
import { Select, TextField } from "../../ui/fields";
import { AddingForm, Submit, useForm } from "../../ui/form";
import { Item, List, Loaded } from "../../ui/layout";

const SCOPES = { full: "Everything", read: "Read only", feed: "The feed", calls: "Answering calls" };
const REACHES: Record<string, string> = { ...SCOPES, metrics: "Monitoring", browser: "Signed in" };

const signOut: Work = async (api) => void (await api.post("/sign-out"));

const makeLink: Work = async (api) =>
  showSecret(
    "Sign-in link",
    "It works once, within ten minutes.",
    `${location.origin}/#code=${(await api.post("/tokens/link")).secret}`,
  );

const makeToken = async (api: Writer, wanted: Json<"NewToken">) =>
  showSecret("Your token", "Keep it now: it is shown only once.", await newToken(api, wanted));

function TokenItem({ token: { id, name, scope, made } }: { token: Json<"Token"> }) {
  const isThisOne = useSession().token === id;
  const revoke: Work = async (api) => {
    await api.delete("/tokens/{token}", { path: { token: id } });
    return `Revoked ${name}`;
  };
  const title = (
    <>
      {name} {isThisOne && <span class="badge good">This browser</span>}
    </>
  );
  return (
    <Item title={title} note={dotted(REACHES[scope], `since ${sayDay(made)}, ${sayClock(made)}`)}>
      {isThisOne ? (
        <ActionButton action={signOut}>Sign out</ActionButton>
      ) : (
        <ActionButton class="plain" label={`Revoke ${name}`} action={revoke}>
          Revoke
        </ActionButton>
      )}
    </Item>
  );
}

export function Access() {
  const tokens = useData("/tokens");
  const form = useForm({ name: "", scope: "read" as keyof typeof SCOPES });
  return (
    <>
      <Loaded of={tokens}>
        {(all) => (
          <List>
            {all.map((each) => (
              <TokenItem key={each.id} token={each} />
            ))}
          </List>
        )}
      </Loaded>
      <AddingForm form={form} submit={makeToken}>
        <TextField label="A token for" bind={form.bind("name")} required />
        <Select label="It may reach" bind={form.bind("scope")} choices={SCOPES} />
        <Submit class="">Make token</Submit>
      </AddingForm>
      <div class="row">
        <ActionButton action={makeLink}>Sign in another device</ActionButton>
        <a href={href("api")}>The HTTP API</a>
      </div>
    </>
  );
}
