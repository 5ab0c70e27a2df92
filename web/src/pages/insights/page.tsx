import type { PageProps } from "../../core/router";
import { Sheet } from "../../ui/layout";

/** Its path is a tab. */
export const InsightsPage = (_: PageProps) => <Sheet title="Insights" />;
