import type { Span } from "../../core/time";
import type { Work, Writer } from "../../ui/action";
import { Dialog, openDialog } from "../../ui/dialog";

export interface Terms {
  title: string;
  start: string;
  minutes: number;
}

/** Accept a companion or a drafted task on the person's own terms. One that goes "before" grows earlier. */
export const openTerms = (
  offer: Span & { title: string; side?: string },
  _accept: (api: Writer, terms: Terms) => ReturnType<Work>,
) => openDialog(() => <Dialog title={offer.title}>{null}</Dialog>);
