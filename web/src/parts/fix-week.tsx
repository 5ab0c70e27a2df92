import { Dialog, openDialog } from "../ui/dialog";

/** One plan for these days, both included, previewed before anything changes. */
export const openFixWeek = (_first: string, _last: string) =>
  openDialog(() => <Dialog title="Fix my week">{null}</Dialog>);
