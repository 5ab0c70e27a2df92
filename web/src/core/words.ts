export const count = (number: number, noun: string, plural = `${noun}s`) =>
  `${number.toLocaleString()} ${number === 1 ? noun : plural}`;
export const percent = (share: number) =>
  share > 0 && share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`;
export const sentence = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

type Maybe = string | false | 0 | null | undefined;

/** Those that are there, with dots between. */
export const dotted = (...parts: Maybe[]) => parts.filter(Boolean).join(" · ");
export const classes = (...names: Maybe[]) => names.filter(Boolean).join(" ");

const PAST = new Map(
  Object.entries({
    Add: "Added",
    Cancel: "Cancelled",
    Change: "Changed",
    Correct: "Corrected",
    Decline: "Declined",
    Dismiss: "Dismissed",
    Drop: "Dropped",
    Edit: "Edited",
    End: "Ended",
    Fix: "Fixed",
    Import: "Imported",
    Keep: "Kept",
    Leave: "Left",
    Let: "Let",
    Locate: "Located",
    Mark: "Marked",
    Move: "Moved",
    Put: "Put",
    Remove: "Removed",
    Restore: "Restored",
    Set: "Set",
    Shorten: "Shortened",
    Skip: "Skipped",
    Split: "Split",
    Start: "Started",
    Sync: "Synced",
    Treat: "Treated",
    "Undo:": "Undone:",
  }),
);

/** The server names a change as an order, "Move Gym to 10:00". This gives "Moved Gym to 10:00". */
export function pastTense(summary: string) {
  const [verb = ""] = summary.split(" ", 1);
  // "Moved A, and skip B" would be half an order.
  const past = /; [a-z]| and (move|skip|start|end|decline|split) /.test(summary) ? undefined : PAST.get(verb);
  return past ? past + summary.slice(verb.length) : `Done: ${summary}`;
}
