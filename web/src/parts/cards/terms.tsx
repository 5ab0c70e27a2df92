import type { Json } from "../../api/types";
import { useLoad } from "../../core/data";
import { inOwnClock, sayWhen } from "../../core/locale";
import { DAY_MINUTES, lengthOf, type Span, shifted } from "../../core/time";
import type { Work, Writer } from "../../ui/action";
import { Dialog, openDialog, useCloseDialog } from "../../ui/dialog";
import { TextField } from "../../ui/fields";
import { Form, Submit, useForm } from "../../ui/form";

interface Offer extends Span {
  title: string;
  side?: string;
  /** No free time fits it, so its times are only somewhere to begin. */
  unplaced?: boolean;
}

export interface Terms {
  title: string;
  /** Left out unless it is the person's own, since a start of their own is learned from. */
  start?: string;
  minutes: number;
}

interface Props {
  offer: Offer;
  accept(api: Writer, terms: Terms): ReturnType<Work>;
  /** Asks what is wrong with a time, and changes nothing. */
  check(terms: Terms): Promise<Json<"Trial"> | null>;
}

function TermsDialog({ offer, accept, check }: Props) {
  const offered = shifted(offer.start, 0);
  const form = useForm<{ title: string; minutes: string; ownStart?: string }>({
    title: offer.title,
    minutes: String(lengthOf(offer)),
  });
  const minutes = Number(form.values.minutes);
  const isLength = Number.isInteger(minutes) && minutes > 0 && minutes <= DAY_MINUTES;
  const grown = offer.side === "before" && isLength ? shifted(offer.end, -minutes) : offered;
  const start = form.values.ownStart ?? grown;
  const terms = {
    title: form.values.title,
    start: offer.unplaced || start !== grown ? start : undefined,
    minutes,
  };
  const trial = useLoad(async () => (isLength && start ? check(terms) : null), [terms, start]);
  const found = trial.failure ? undefined : trial.data;

  return (
    <Dialog title="On your own terms">
      <Form form={form} submit={(api) => accept(api, terms)} onDone={useCloseDialog()}>
        <TextField label="Title" bind={form.bind("title")} required autofocus />
        <div class="row">
          <TextField
            label="Starts"
            type="datetime-local"
            bind={{ value: start, set: (ownStart) => form.set({ ownStart }) }}
            required
          />
          <TextField
            label="Minutes"
            type="number"
            min={1}
            max={DAY_MINUTES}
            bind={form.bind("minutes")}
            required
          />
        </div>
        <div class="trial" aria-live="polite" aria-busy={trial.outdated && !trial.failure}>
          {trial.failure && <p class="bad">{trial.failure.message}</p>}
          {found && <small>{sayWhen(found)}</small>}
          {found?.warnings.map((each) => (
            <p key={each} class="warn">
              {inOwnClock(each)}
            </p>
          ))}
        </div>
        <div class="row end">
          <Submit>{found?.warnings.length ? "Add anyway" : "Add"}</Submit>
        </div>
      </Form>
    </Dialog>
  );
}

/** Accept a companion or a drafted task on the person's own terms. One that goes "before" grows earlier. */
export const openTerms = (offer: Offer, accept: Props["accept"], check: Props["check"]) =>
  openDialog(() => <TermsDialog offer={offer} accept={accept} check={check} />);
