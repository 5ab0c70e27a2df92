import type { Json } from "../api/types";
import type { Writer } from "../ui/action";
import { Dialog, openDialog } from "../ui/dialog";
import { Copyable } from "../ui/fields";

/** For what the server shows only once. */
export function showSecret(title: string, about: string, text: string) {
  openDialog(() => (
    <Dialog title={title}>
      <p>{about}</p>
      <Copyable label={title} text={text} />
    </Dialog>
  ));
}

export const newToken = async (api: Writer, body: Json<"NewToken">) =>
  (await api.post("/tokens", { body })).secret;
