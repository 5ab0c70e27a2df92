import { useRef } from "preact/hooks";
import { sayWeekday } from "../../core/locale";
import { useSession } from "../../core/session";
import { isOn } from "../../core/time";
import { classes } from "../../core/words";
import { inHardConflict, type Occurrence, type Week } from "../../parts/event";
import { EventBlock } from "../../parts/event-block";
import { useDragging } from "../../parts/grid/dragging";
import { DateLink, MoreLink } from "../../parts/grid/links";

const MOST = 4;

/** `days` are whole weeks around `month`, which is like "2027-01". */
export function MonthGrid({ days, month, week }: { days: string[]; month: string; week: Week }) {
  const { today } = useSession();
  const grid = useRef<HTMLDivElement>(null);
  const { dragged, listeners } = useDragging(grid, week.occurrences);
  const clashing = inHardConflict(week.conflicts);
  const clashes = ({ id }: Occurrence) => clashing.has(id);

  function cell(day: string) {
    const events = week.occurrences.filter((each) => isOn(day, each));
    // A conflict must not hide behind "more".
    const shown = events.toSorted((one, other) => +clashes(other) - +clashes(one)).slice(0, MOST);
    const isTarget = dragged?.spans.some((span) => isOn(day, span));
    const look = classes(day === today && "today", !day.startsWith(month) && "outside", isTarget && "target");
    return (
      <div key={day} class={look} data-day={day}>
        <DateLink day={day} />
        {events
          .filter((each) => shown.includes(each))
          .map((event) => (
            <EventBlock
              key={event.id}
              chip
              event={event}
              day={day}
              clashes={clashes(event)}
              class={classes(dragged?.id === event.id && "leaving")}
            />
          ))}
        <MoreLink day={day} hidden={events.length - shown.length} />
      </div>
    );
  }

  return (
    <div ref={grid} class="month" {...listeners}>
      {days.slice(0, 7).map((day) => (
        <span key={day}>{sayWeekday(day)}</span>
      ))}
      {days.map(cell)}
    </div>
  );
}
