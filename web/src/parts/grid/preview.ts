import type { Span } from "../../core/time";

/** What one change would do to the grid. */
export interface Previewed {
  /** The occurrence that it moves or drops. Left out for something new. */
  id?: string;
  title: string;
  category?: string;
  /** Where it would be: nowhere if it is dropped, and in two places if it is split. */
  spans: Span[];
}
