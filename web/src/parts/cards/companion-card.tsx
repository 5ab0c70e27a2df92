// What one event lacks, or what should follow it now that it has moved.

import { get } from "../../api/client";
import type { Json } from "../../api/types";
import { sayDay, sayWhen } from "../../core/locale";
import { dayOf, shifted } from "../../core/time";
import { sentence } from "../../core/words";
import type { Work, Writer } from "../../ui/action";
import { Button } from "../../ui/button";
import { useCloseDialog } from "../../ui/dialog";
import { openEvent } from "../editor/editor";
import { titleOf } from "../event";
import type { Previewed } from "../grid/preview";
import { Card, Decision, Named, type OnPreview, sayDone } from "./card";
import { keysOf, type Option, Options } from "./options";
import { openTerms, type Terms } from "./terms";
import { Timeline } from "./timeline";

type Offer = Json<"CompanionJson">;

const MINUTES_IF_UNPLACED = 30;

const spanOf = ({ start, end }: Offer) => (start && end ? { start, end } : undefined);
const fits = (offer: Offer) => !!offer.start || offer.action === "remove";
const dayOfOffer = (offer: Offer) => dayOf(offer.start ?? offer.for.start);

const carryOut = async (api: Writer, { id, version }: Offer, terms?: Terms) =>
  sayDone(
    await api.post("/suggest/{companion}/accept", { path: { companion: id }, body: { ...terms, version } }),
  );

const dismiss =
  ({ id, version }: Offer): Work =>
  async (api) =>
    sayDone(await api.post("/suggest/{companion}/dismiss", { path: { companion: id }, body: { version } }));

function previewOf(offer: Offer): Previewed {
  const span = spanOf(offer);
  const isNew = offer.action === "add";
  const { id, category } = isNew ? { id: undefined, category: offer.category.toLowerCase() } : offer.for;
  return { id, title: offer.title, category: category || undefined, spans: span ? [span] : [] };
}

function adjust(offer: Offer, onDone: () => void) {
  const start = offer.side === "before" ? shifted(offer.for.start, -MINUTES_IF_UNPLACED) : offer.for.end;
  const when = spanOf(offer) ?? { start, end: shifted(start, MINUTES_IF_UNPLACED), unplaced: true };
  openTerms(
    { title: offer.title, side: offer.side, ...when },
    async (api, terms) => {
      const said = await carryOut(api, offer, terms);
      onDone();
      return said;
    },
    (query) => get("/suggest/{companion}/trial", { path: { companion: offer.id }, query }),
  );
}

/** The offers, by the event that they are for. */
export const byEvent = (offers: Offer[]) => [...Map.groupBy(offers, (each) => each.for.id)];

export function CompanionCard({ offers, onPreview }: { offers: Offer[]; onPreview?: OnPreview }) {
  const close = useCloseDialog();
  const [first] = offers;
  if (!first) return null;
  const event = first.for;
  const fitting = offers.filter(fits);

  function optionOf(offer: Offer): Option {
    const [span, isNew] = [spanOf(offer), offer.action === "add"];
    const byHand = () => (isNew ? adjust(offer, close) : openEvent(event.id));
    const changes = fits(offer) ? [previewOf(offer)] : [];
    return {
      id: offer.id + offer.version,
      label: `${sentence(offer.action)} ${offer.title}${span ? `, ${sayWhen(span)}` : ""}`,
      probability: isNew ? offer.probability : undefined,
      ...(fits(offer) ? { reason: offer.reason } : { cautions: [offer.reason] }),
      accept: fits(offer) ? (api) => carryOut(api, offer) : { open: byHand },
      onPreview: () => onPreview?.(dayOfOffer(offer), changes),
      picture: <Timeline day={dayOf(event.start)} events={[event]} changes={changes} />,
      tools: (
        <>
          {isNew && <Button icon="sliders" label={`Adjust ${offer.title}`} onClick={byHand} />}
          <Decision icon="close" label={`Dismiss ${offer.title}`} action={dismiss(offer)} />
        </>
      ),
    };
  }

  const addAll: Work = async (api) => {
    const said = [];
    for (const each of fitting) said.push(await carryOut(api, each));
    return said.join(". ");
  };

  const options = offers.map(optionOf);
  return (
    <Card
      badge={first.action === "add" ? "You usually add" : "Left behind"}
      tone="good"
      label={`Around ${titleOf(event)}`}
      note={sayDay(event.start)}
      keys={keysOf(options)}
      onFocus={() => onPreview?.(dayOfOffer(first), fitting.map(previewOf))}
      onLeave={() => onPreview?.(dayOfOffer(first), [])}
    >
      <h3>
        <Named event={event} />
      </h3>
      <Options options={options} />
      {fitting.length > 1 && (
        <div class="row">
          <Decision action={addAll}>Add them all</Decision>
        </div>
      )}
    </Card>
  );
}
