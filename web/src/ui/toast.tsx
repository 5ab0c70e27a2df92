// A word on what happened, and the state of the connection.

import { useEffect, useRef, useState } from "preact/hooks";
import { connection } from "../api/client";
import { store, useStore } from "../core/store";
import { classes } from "../core/words";
import { Icon } from "./icon";

const SECONDS_SHOWN = 10;

interface Toast {
  id: number;
  text: string;
  failed?: boolean;
  undo?(): unknown;
}

const current = store<Toast | undefined>(undefined);
let made = 0;
/** The last toast that the person has gone on from, by doing something else. */
let passed = 0;
for (const name of ["click", "keydown"]) addEventListener(name, () => (passed = made), { capture: true });

/** For a dialog that opens. A toast of the very action that opened it stays. */
export function dropPassedToast() {
  if (passed === made) current.set(undefined);
}

export function toast(text: string, more: Pick<Toast, "failed" | "undo"> = {}) {
  current.set({ id: ++made, text, ...more });
}

/** Take back what the toast in view tells of, and nothing else. */
export function undoToast() {
  const undo = current.get()?.undo;
  if (!undo) return;
  toast("Undoing…");
  undo();
}

function Shown({ text, failed, undo }: Toast) {
  const [held, setHeld] = useState(false);
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // In a dialog it takes up room, so its going would move the buttons.
    if (held || element.current?.closest("dialog")) return;
    const timer = setTimeout(() => current.set(undefined), SECONDS_SHOWN * 1000);
    return () => clearTimeout(timer);
  }, [held]);
  const [hold, release] = [() => setHeld(true), () => setHeld(false)];
  return (
    <div
      ref={element}
      class={classes("toast", failed && "failed")}
      onPointerEnter={hold}
      onPointerLeave={release}
      onFocusIn={hold}
      onFocusOut={release}
    >
      <span>{text}</span>
      {undo && (
        <button type="button" onClick={undoToast}>
          Undo
        </button>
      )}
      <button type="button" aria-label="Dismiss" onClick={() => current.set(undefined)}>
        <Icon name="close" />
      </button>
    </div>
  );
}

/** Drawn inside the topmost dialog when there is one, since a modal dialog makes all else inert. */
export function Toasts() {
  const shown = useStore(current);
  const isLost = useStore(connection) === "lost";
  return (
    <div id="toasts">
      {isLost && (
        <div class="toast lost" role="alert">
          <Icon name="alert" /> No connection to Daywise. What you see may be out of date. Trying again…
        </div>
      )}
      <div role="status">{shown && <Shown key={shown.id} {...shown} />}</div>
    </div>
  );
}
