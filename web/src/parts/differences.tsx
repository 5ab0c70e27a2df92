// How two versions of an event differ, side by side.

import "./differences.css";

import type { Json } from "../api/types";
import { inOwnClock, sayDay } from "../core/locale";

type Row = Pick<Json<"Difference">, "occurrence"> & {
  what: string;
  following?: boolean;
  sides: [string, string];
};

const NAMES: Record<string, string> = {
  time: "Time",
  title: "Title",
  place: "Place",
  notes: "Notes",
  guests: "Guests",
  reply: "Your reply",
  cancelled: "On or off",
  repeat: "Repeats",
} satisfies Record<Exclude<Json<"Difference">["what"], "other">, string>;

const Side = ({ text }: { text: string }) =>
  text ? <td>{inOwnClock(text)}</td> : <td class="quiet">None</td>;

export function Differences({ headings, rows }: { headings: [string, string]; rows: Row[] }) {
  if (!rows.length) return null;
  return (
    <table class="differences">
      <thead>
        <tr>
          <td />
          <th scope="col">{headings[0]}</th>
          <th scope="col">{headings[1]}</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(({ occurrence, following, what, sides }) => (
          <tr key={`${occurrence} ${following} ${what}`}>
            <th scope="row">
              {NAMES[what] ?? "Other"}
              {occurrence && <small>{`${following ? "from " : ""}${sayDay(occurrence)}`}</small>}
            </th>
            <Side text={sides[0]} />
            <Side text={sides[1]} />
          </tr>
        ))}
      </tbody>
    </table>
  );
}
