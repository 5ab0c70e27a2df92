import type { PageProps } from "../../core/router";
import { Sheet } from "../../ui/layout";

/** Its path is a day. */
export const PlanPage = (_: PageProps) => <Sheet title="Plan" />;
