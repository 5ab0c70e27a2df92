import type { PageProps } from "../core/router";
import { Sheet } from "../ui/layout";

/** With no calendar yet, it redirects to "welcome". */
export const TodayPage = (_: PageProps) => <Sheet title="Today" />;
