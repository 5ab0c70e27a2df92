import { Dialog, openDialog } from "../ui/dialog";

/** Connect a calendar's server. Resolves to true once one is connected. */
export const openConnect = () => openDialog<true>(() => <Dialog title="Connect a calendar">{null}</Dialog>);
