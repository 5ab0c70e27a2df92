import type { PageProps } from "../../core/router";
import { Sheet } from "../../ui/layout";

export const FirstRunPage = (_: PageProps) => <Sheet title="Welcome" />;
