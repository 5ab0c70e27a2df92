import type { PageProps } from "../../core/router";
import { Sheet } from "../../ui/layout";

export const InboxPage = (_: PageProps) => <Sheet title="Inbox" />;
