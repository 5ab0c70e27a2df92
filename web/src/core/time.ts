// The server sends times in the person's own zone, which may not be the browser's. So days and
// clocks are read straight from the text, and dates are only ever handled as UTC.

export interface Span {
  start: string;
  end: string;
  all_day?: boolean;
}

export const DAY_MINUTES = 1440;
const MINUTE = 60_000;

/** The time on the wall, as if it were UTC. */
export const wall = (time: string) => new Date(`${dayOf(time)}T${timeOfDay(time) || "00:00"}Z`);

export const dayOf = (time: string) => time.slice(0, 10);
/** "14:30", for the API and for fields. People read `sayClock`. */
export const timeOfDay = (time: string) => time.slice(11, 16);
export const isDay = (text = "") =>
  /^\d{4}-\d\d-\d\d$/.test(text) && wall(text).toJSON()?.startsWith(text) === true;

export const shifted = (time: string, minutes: number) =>
  new Date(+wall(time) + minutes * MINUTE).toISOString().slice(0, 16);
/** Minutes on the clock from `start`, which may be a day, to `end`. */
export const minutesBetween = (start: string, end: string) => (+wall(end) - +wall(start)) / MINUTE;
export const lengthOf = ({ start, end }: Span) => minutesBetween(start, end);

export const addDays = (day: string, days: number) => dayOf(shifted(day, days * DAY_MINUTES));
export const daysBetween = (first: string, last: string) =>
  minutesBetween(dayOf(first), dayOf(last)) / DAY_MINUTES;
export const daysFrom = (first: string, length: number) =>
  Array.from({ length }, (_, at) => addDays(first, at));
/** From 1 for Monday to 7 for Sunday. */
export const weekdayOf = (day: string) => wall(day).getUTCDay() || 7;

/** The first day of the month that is so many on. */
export function addMonths(day: string, months: number) {
  const first = wall(`${day.slice(0, 8)}01`);
  first.setUTCMonth(first.getUTCMonth() + months);
  return dayOf(first.toISOString());
}

export const isOn = (day: string, { start, end }: Span) =>
  minutesBetween(day, start) < DAY_MINUTES &&
  (minutesBetween(day, end) > 0 || minutesBetween(day, start) === 0);
