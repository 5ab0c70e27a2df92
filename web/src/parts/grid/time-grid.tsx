// Days side by side, with hours down the page.

import "./grid.css";

import type { Span } from "../../core/time";
import type { Week } from "../event";
import type { Previewed } from "./preview";

/** Something that is not in the calendar yet, drawn among the events. */
export interface Draft extends Span {
  id: string;
  title: string;
  category: string;
  onClick(): void;
}

interface Props {
  days: string[];
  week: Week;
  /** Only to look at: nothing opens or drags. */
  still?: boolean;
  drafts?: Draft[];
  /** Drawn as ghosts, and scrolled into view. */
  preview?: Previewed[];
  /** The id of an event to scroll to. */
  reveal?: string;
}

export const TimeGrid = (_: Props) => <div class="grid" />;
