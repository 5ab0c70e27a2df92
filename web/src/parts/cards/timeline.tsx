// A card's small before-and-after picture.

import { sayWhen } from "../../core/locale";
import { DAY_MINUTES, dayOf, minutesBetween, type Span, shifted } from "../../core/time";
import { hueOf, type Occurrence, titleOf } from "../event";
import type { Previewed } from "../grid/preview";

/** Of an event that lasts for days, only this much shows beyond the day in question. */
const MINUTES_BEYOND = 240;

interface Props {
  day: string;
  events: Occurrence[];
  /** With none, only the present is drawn. */
  changes?: Previewed[];
  /** Minutes between the two events' places. */
  travel?: number | null;
}

type Lane = Previewed & { elsewhere?: Span };

/** A lane for each event, and then for each thing that is new. */
function lanesOf(events: Occurrence[], changes: Previewed[]): Lane[] {
  const laneOf = (event: Occurrence): Lane => {
    const { spans } = changes.find(({ id }) => id === event.id) ?? { spans: [event] };
    const near = spans.filter(({ start }) => dayOf(start) === dayOf(event.start));
    return {
      id: event.id,
      title: titleOf(event),
      category: event.category,
      spans: near,
      elsewhere: spans[0],
    };
  };
  return [...events.map(laneOf), ...changes.filter(({ id }) => !id)];
}

export function Timeline({ day, events, changes, travel }: Props) {
  const [now, after] = [lanesOf(events, []), changes && lanesOf(events, changes)];
  const minute = (time: string) =>
    Math.min(Math.max(minutesBetween(day, time), -MINUTES_BEYOND), DAY_MINUTES + MINUTES_BEYOND);
  const everything = [...now, ...(after ?? [])].flatMap(({ spans }) => spans);
  const first = Math.min(...everything.map(({ start }) => minute(start)));
  const length = Math.max(...everything.map(({ end }) => minute(end))) - first || 1;
  const share = (time: string) => Math.min((minute(time) - first) / length, 1);
  const placed = ({ start, end }: Span) => ({ "--from": share(start), "--to": share(end) });

  function lane({ id, title, category, spans, elsewhere }: Lane, all: Lane[]) {
    const [own] = spans;
    const leads = own && all.some(({ spans: [other] }) => other && minute(own.start) < minute(other.start));
    return (
      <div key={id ?? title}>
        {!own && <small>{`${title}: ${elsewhere ? sayWhen(elsewhere) : "dropped"}`}</small>}
        {spans.map((span) => (
          <span key={span.start} class="event hued" style={{ "--hue": hueOf(category), ...placed(span) }}>
            {title}
          </span>
        ))}
        {leads && !!travel && (
          <span class="journey" style={placed({ start: own.end, end: shifted(own.end, travel) })} />
        )}
      </div>
    );
  }

  const track = (label: string, lanes: Lane[]) => (
    <>
      <small>{label}</small>
      <div class="track">{lanes.map((each) => lane(each, lanes))}</div>
    </>
  );

  return (
    <div class="timeline" aria-hidden="true">
      {track("Now", now)}
      {after && track("After", after)}
    </div>
  );
}
