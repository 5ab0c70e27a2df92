import type { Span } from "../../core/time";
import { Dialog, openDialog } from "../../ui/dialog";

/** Look at a saved event, with the way to change it. */
export const openEvent = (_id: string) => openDialog(() => <Dialog title="Event">{null}</Dialog>);

/** Create an event: at these times, on this day, or by default in the next hour. */
export const openEditor = (_when?: Span | { day: string }) =>
  openDialog(() => <Dialog title="New event">{null}</Dialog>);
