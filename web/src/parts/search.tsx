import { Dialog, openDialog } from "../ui/dialog";

export const openSearch = () => openDialog(() => <Dialog title="Search">{null}</Dialog>);
