// One event, as a button, wherever it is shown.

import "./grid/grid.css";

import type { CSSProperties } from "preact";
import { sayClock, sayTimes, sayWhen } from "../core/locale";
import { classes, dotted } from "../core/words";
import { Button, type ButtonProps } from "../ui/button";
import { Icon } from "../ui/icon";
import { openEvent } from "./editor/editor";
import { hueOf, type Occurrence, titleOf } from "./event";

interface Props extends ButtonProps {
  event: Occurrence;
  clashes?: boolean;
  /** On one line. */
  chip?: boolean;
  style?: CSSProperties;
}

export function EventBlock({ event, clashes, chip, class: look, style, ...more }: Props) {
  const rigid = event.rigid && event.commitment !== "none";
  const said = [
    titleOf(event),
    sayWhen(event),
    event.location,
    clashes && "in a conflict",
    rigid && "cannot move",
    event.why,
  ];
  const label = said.filter(Boolean).join(", ");
  return (
    <Button
      class={classes(
        "event hued",
        event.commitment,
        look,
        chip && "chip",
        rigid && "rigid",
        clashes && "clashes",
        event.why === "you declined" && "declined",
      )}
      style={{ "--hue": hueOf(event.category), ...style }}
      data-event={event.id}
      label={label}
      title={label}
      onClick={() => openEvent(event.id)}
      {...more}
    >
      {chip && !event.all_day && <time>{sayClock(event.start)}</time>}
      <b>
        {clashes && <Icon name="alert" />}
        {rigid && <Icon name="lock" />}
        {titleOf(event)}
      </b>
      {!chip && <span>{dotted(sayTimes(event), event.place)}</span>}
    </Button>
  );
}
