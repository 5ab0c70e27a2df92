import type { PageProps } from "../../core/router";
import { Sheet } from "../../ui/layout";

/** Its path is a view, a day, and the id of an event to scroll to. Each may be left out. */
export const CalendarPage = (_: PageProps) => <Sheet title="Calendar" />;
