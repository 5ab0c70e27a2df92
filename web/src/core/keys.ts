// Shortcuts. A bare key may look, move and open, and never changes data.

import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { preferences } from "./preferences";

/** By key, as in "n", "?", "Shift+ArrowUp" or "Mod+z", where Mod is Ctrl or ⌘: what it does in words, and in deed. */
export type Shortcuts = Record<string, [does: string, run: () => unknown]>;

interface Owner {
  shortcuts: Shortcuts;
  within?: RefObject<HTMLElement | null>;
}

const owners = new Set<RefObject<Owner>>();
let inBareKey = false;

/** They work while the component is shown and no dialog is; with `within`, only while the focus is in there. */
export function useShortcuts(shortcuts: Shortcuts, within?: Owner["within"]) {
  const owner = useRef<Owner>({ shortcuts });
  owner.current = { shortcuts, within };
  useLayoutEffect(() => {
    owners.add(owner);
    return () => void owners.delete(owner);
  }, []);
}

export const shortcutsOnOffer = (): Shortcuts =>
  Object.assign({}, ...[...owners].map((each) => each.current.shortcuts));

export function refuseBareKey() {
  if (inBareKey)
    throw new Error("A bare key must not change data. Let it move the focus to the control instead.");
}

function nameOf({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent) {
  const mod = ctrlKey || metaKey;
  // A character already shows its Shift, as "?" does.
  const shift = shiftKey && (mod || key.length > 1);
  return `${mod ? "Mod+" : ""}${shift ? "Shift+" : ""}${key}`;
}

function dispatch(event: KeyboardEvent) {
  const focused = document.activeElement;
  const isTyping = focused?.matches("input:not([type=checkbox], [type=radio]), textarea, select");
  if (!preferences.get().shortcuts || isTyping || event.altKey || event.repeat || event.defaultPrevented)
    return;
  const all = [...owners].map((each) => each.current);
  const ofFocus = all.filter(({ within }) => within?.current?.contains(focused));
  const ofPage = document.querySelector("dialog[open]") ? [] : all.filter(({ within }) => !within);
  const name = nameOf(event);
  const shortcut = [...ofFocus, ...ofPage].map(({ shortcuts }) => shortcuts[name]).find(Boolean);
  if (!shortcut) return;
  event.preventDefault();
  inBareKey = name.length === 1;
  try {
    shortcut[1]();
  } finally {
    inBareKey = false;
  }
}

export const listenForKeys = () => addEventListener("keydown", dispatch);
