// Everything that can wait for a decision, as cards.

import "./cards.css";

import type { Answer } from "../../api/types";
import type { Previewed } from "../grid/preview";

interface Props {
  inbox: Answer<"get", "/inbox">;
  /** Show only so many, and a link to the rest. */
  most?: number;
  /** Is told what the option that is pointed at would do. */
  onPreview?(day: string, changes: Previewed[]): void;
}

/** Most pressing first, or a word that nothing waits. They bring their own keys. */
export const InboxCards = (_: Props) => null;
