// An event that changed both here and in its calendar.

import type { Json } from "../../api/types";
import { inOwnClock } from "../../core/locale";
import { Differences } from "../differences";
import { Card } from "./card";
import { keysOf, type Option, Options } from "./options";

export function DisputeCard({ dispute }: { dispute: Json<"Dispute"> }) {
  const { id, calendar, tells } = dispute;
  const side = (keep: "mine" | "theirs", where: string): Option => ({
    id: keep + dispute[keep],
    label: dispute[keep] === "removed" ? "Remove it" : dispute[keep],
    reason: dispute[keep] === "removed" ? `It was removed in ${where}` : `Keep this one, from ${where}`,
    cautions: keep === "mine" && tells.length ? [`Tells ${tells.join(", ")}`] : [],
    async accept(api) {
      await api.post("/disputes/{event}", { path: { event: id }, body: { keep } });
      return dispute[keep] === "removed" ? "Removed it" : `Kept ${inOwnClock(dispute[keep])}`;
    },
  });
  const options = [side("mine", "Daywise"), side("theirs", calendar)];
  return (
    <Card badge="Changed on both sides" tone="warn" note={calendar} keys={keysOf(options)}>
      <Differences
        headings={["Daywise", calendar]}
        rows={dispute.differences.map((each) => ({ ...each, sides: [each.mine, each.theirs] }))}
      />
      {dispute.reply_only && (
        <small>Someone else organises it, so of your version only your reply can be kept.</small>
      )}
      <Options options={options} equal />
    </Card>
  );
}
