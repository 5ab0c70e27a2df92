import type { ButtonHTMLAttributes, ComponentChildren } from "preact";
import { classes } from "../core/words";
import { type Manner, useAction, type Work } from "./action";
import { Icon, type IconName } from "./icon";

export interface ButtonProps extends Omit<ButtonHTMLAttributes<HTMLButtonElement>, "class" | "onClick"> {
  /** "primary", "plain", "danger", or a page's own. */
  class?: string;
  icon?: IconName;
  /** Its name, where there is only an icon or the text alone would not tell it from its neighbours. */
  label?: string;
  /** Inert, but unlike `disabled` it keeps the focus. */
  busy?: boolean;
  onClick?(event: MouseEvent): unknown;
  children?: ComponentChildren;
}

/** For what changes no data. */
export function Button({ class: look, icon, label, busy, onClick, children, ...more }: ButtonProps) {
  const isBare = icon && !children;
  return (
    <button
      type="button"
      class={classes(look ?? (isBare && "plain"))}
      aria-label={label}
      title={isBare ? label : undefined}
      aria-disabled={busy || undefined}
      onClick={(event) => (busy ? event.preventDefault() : onClick?.(event))}
      {...more}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

interface ActionButtonProps extends Omit<ButtonProps, "onClick">, Manner {
  action: Work;
}

/** Inert from its click until the page shows the outcome. */
export function ActionButton({ action, undoable, onDone, onFailure, busy, ...more }: ActionButtonProps) {
  const own = useAction();
  // An answer can come between the two halves of a double click.
  const onClick = (event: MouseEvent) => event.detail < 2 && own.run(action, { undoable, onDone, onFailure });
  return <Button {...more} busy={busy || own.busy} onClick={onClick} />;
}
