// A card's numbered options. Pointing previews one and a click accepts it; a finger needs a tap for each.

import { type ComponentChildren, Fragment } from "preact";
import { useRef, useState } from "preact/hooks";
import { inOwnClock } from "../../core/locale";
import { classes, percent, sentence } from "../../core/words";
import type { Work } from "../../ui/action";
import { Button } from "../../ui/button";
import { useDeciding } from "./card";

export interface Option {
  /** Changes with what accepting would do, so that neither the focus nor a first tap passes to something else. */
  id: string;
  label: string;
  /** A letter in place of a number, so that the others keep theirs wherever it stands. */
  letter?: string;
  /** Left out where there is no percentage to show. */
  probability?: number;
  reason?: string;
  cautions?: string[];
  onPreview?(): void;
  /** What accepting does, or a dialog to open instead. */
  accept: Work | { open(): unknown };
  /** Controls beside it. */
  tools?: ComponentChildren;
  /** Shown under it after a first tap. */
  picture?: ComponentChildren;
}

const DIGITS = [..."123456789"];

const numbered = (options: Option[]) => options.filter(({ letter }) => !letter);

/** For the `keys` of the card that holds these options. */
export const keysOf = (options: Option[]) =>
  Object.fromEntries(
    DIGITS.slice(0, numbered(options).length).map((key) => [key, "Go to that option; Enter accepts it"]),
  );

/** Unless they are `equal`, the first stands out as the best. */
export function Options({ options, equal }: { options: Option[]; equal?: boolean }) {
  const { busy, decide } = useDeciding();
  const [tapped, setTapped] = useState<string>();
  const pointer = useRef("");

  function choose({ id, accept, onPreview }: Option, { detail: clicks }: MouseEvent) {
    const isTap = clicks > 0 && pointer.current === "touch";
    if (!isTap && clicks > 1) return;
    if ("open" in accept) return accept.open();
    const isFirstTap = isTap && tapped !== id;
    setTapped(isFirstTap ? id : undefined);
    return isFirstTap ? onPreview?.() : decide(accept);
  }

  const keyOf = (option: Option) => option.letter ?? DIGITS[numbered(options).indexOf(option)];

  return (
    <div class="options">
      {options.map((option, at) => (
        <Fragment key={option.id}>
          <div class="offer">
            <Button
              class={classes("option", at === 0 && !equal && "best", tapped === option.id && "tapped")}
              data-key={keyOf(option)}
              busy={busy}
              onPointerDown={({ pointerType }) => {
                pointer.current = pointerType;
              }}
              onPointerEnter={({ pointerType }) => pointerType !== "touch" && option.onPreview?.()}
              onFocus={option.onPreview}
              onClick={(event) => choose(option, event)}
            >
              {keyOf(option) ? <kbd>{keyOf(option)}</kbd> : <span />}
              <span>{inOwnClock(option.label)}</span>
              <b>{option.probability !== undefined && percent(option.probability)}</b>
              {option.reason && <small>{inOwnClock(sentence(option.reason))}</small>}
              {option.cautions?.map((each) => (
                <small key={each} class="warn">
                  {sentence(each)}
                </small>
              ))}
              {tapped === option.id && <small class="again">Tap again to accept</small>}
            </Button>
            {option.tools}
          </div>
          {tapped === option.id && option.picture}
        </Fragment>
      ))}
    </div>
  );
}
