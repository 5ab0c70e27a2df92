// Dialogs are drawn by the shell, so one outlives the row that opened it.

import { type ComponentChildren, createContext } from "preact";
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
import { route } from "../core/router";
import { store, useStore } from "../core/store";
import { classes } from "../core/words";
import { Icon } from "./icon";
import { dropPassedToast, Toasts } from "./toast";

/** The person backed out. An action that meets this ends without a word. */
export class Cancelled extends Error {}

interface Opened {
  id: number;
  content: ComponentChildren;
  close(): void;
}

const opened = store<Opened[]>([]);
const Enclosing = createContext<Opened | undefined>(undefined);
let made = 0;

/** Show a `<Dialog>`, or a component that draws one. Resolves when it closes, to whatever `close` was given. */
export function openDialog<T = void>(draw: (close: (result?: T) => void) => ComponentChildren) {
  return new Promise<T | undefined>((resolve) => {
    const id = ++made;
    dropPassedToast();
    function close(result?: T) {
      opened.set(opened.get().filter((each) => each.id !== id));
      resolve(result);
    }
    opened.set([...opened.get(), { id, content: draw(close), close: () => close() }]);
  });
}

/** Closes the dialog that this component is in, if it is in one. */
export const useCloseDialog = () => useContext(Enclosing)?.close ?? (() => {});

export function closeDialogs() {
  for (const each of opened.get()) each.close();
}

export function Dialogs() {
  const all = useStore(opened);
  if (!all.length) return <Toasts />;
  return all.map((each) => (
    <Enclosing.Provider key={each.id} value={each}>
      {each.content}
    </Enclosing.Provider>
  ));
}

interface DialogProps {
  title: string;
  wide?: boolean;
  /** The focus starts on whatever has `autofocus`, and otherwise on Close. */
  children: ComponentChildren;
}

export function Dialog({ title, wide, children }: DialogProps) {
  const element = useRef<HTMLDialogElement>(null);
  const isTopmost = useStore(opened).at(-1) === useContext(Enclosing);
  const close = useCloseDialog();
  const isEdited = () => element.current?.querySelector("form[data-edited]");
  const isSending = () => element.current?.querySelector("form[data-sending]");
  const [gone] = useState(() => new AbortController());
  const agrees = (title: string, text: string, yes: string) =>
    choose(title, text, { yes }, true, gone.signal);

  async function leave() {
    const unstoppable = "It has been sent, so closing will not stop it. You can undo it afterwards.";
    if (isSending() && !(await agrees("Still saving", unstoppable, "Close anyway"))) return;
    const isUnsaved = isEdited() && !isSending();
    if (!isUnsaved || (await agrees("Discard your changes?", "They have not been saved.", "Discard")))
      close();
  }

  useLayoutEffect(() => {
    const [dialog, opener] = [element.current, document.activeElement as HTMLElement | null];
    dialog?.showModal();
    const stopWatching = route.watch(() => isEdited() || close());
    return () => {
      stopWatching();
      gone.abort();
      dialog?.close();
      opener?.focus({ preventScroll: true });
    };
  }, []);

  function onEscape(event: Event) {
    event.preventDefault();
    leave();
  }

  return (
    <dialog
      ref={element}
      class={classes(wide && "wide")}
      aria-label={title}
      onCancel={(event) => event.target === element.current && onEscape(event)}
      onClose={close}
      // A browser lets `cancel` be refused only once in a row.
      onKeyDown={(event) => event.key === "Escape" && onEscape(event)}
    >
      <div class="stack">
        <div class="row">
          <h2 class="grow">{title}</h2>
          <button type="button" class="plain" aria-label="Close" title="Close" onClick={leave}>
            <Icon name="close" />
          </button>
        </div>
        {children}
      </div>
      {isTopmost && <Toasts />}
    </dialog>
  );
}

function choose<Key extends string>(
  title: string,
  text: ComponentChildren,
  answers: Partial<Record<Key, string>>,
  destructive: boolean,
  moot?: AbortSignal,
) {
  return openDialog<Key>((close) => {
    moot?.addEventListener("abort", () => close());
    return (
      <Dialog title={title}>
        <p>{text}</p>
        <div class="row end">
          {destructive && (
            <button type="button" autofocus onClick={() => close()}>
              Cancel
            </button>
          )}
          {(Object.keys(answers) as Key[]).map((key, at) => (
            <button
              key={key}
              type="button"
              class={destructive ? "danger" : classes(at === 0 && "primary")}
              autofocus={!destructive && at === 0}
              onClick={() => close(key)}
            >
              {answers[key]}
            </button>
          ))}
        </div>
      </Dialog>
    );
  });
}

/**
 * For use inside an action. Resolves to the key of the answer, and rejects with `Cancelled` if none is chosen.
 * The focus starts on the first answer, or on Cancel if they are `destructive`.
 */
export async function ask<Key extends string>(
  title: string,
  text: ComponentChildren,
  answers: Partial<Record<Key, string>>,
  { destructive = false } = {},
) {
  const answer = await choose(title, text, answers, destructive);
  if (answer === undefined) throw new Cancelled();
  return answer;
}

/** Ask before what cannot be undone. */
export const confirm = (title: string, text: ComponentChildren, yes: string) =>
  ask(title, text, { yes }, { destructive: true });
