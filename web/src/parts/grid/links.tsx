// The ways from a week or a month to one of its days.

import { sayLongDay } from "../../core/locale";
import { href } from "../../core/router";
import { Roomy } from "../../ui/layout";

export const DateLink = ({ day, label }: { day: string; label?: string }) => (
  <a class="date" href={href("calendar", "day", day)} title={sayLongDay(day)}>
    {label}
    <b>{Number(day.slice(8))}</b>
  </a>
);

export const MoreLink = ({ day, hidden }: { day: string; hidden: number }) =>
  hidden > 0 ? (
    <a class="more" href={href("calendar", "day", day)}>
      +{hidden} <Roomy>more</Roomy>
    </a>
  ) : null;
