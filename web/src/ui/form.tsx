// What the person has typed is held apart from what the server says, so no refresh or refusal can touch it.

import { type ComponentChildren, createContext } from "preact";
import { useContext, useRef, useState } from "preact/hooks";
import { act, type Manner, useAction, type Work, type Writer } from "./action";
import { Button, type ButtonProps } from "./button";

/** What a field is given: by a form's `bind`, by `useSaved`, or as a plain `{ value, set }`. */
export interface Binding<T> {
  value: T;
  set(value: T): void;
  /** The person has finished with the field. */
  commit?(): void;
  problem?: string;
}

export interface FormState<Values> {
  /** The saved values, with the person's edits on top. */
  values: Values;
  edits: Partial<Values>;
  set(changes: Partial<Values>): void;
  bind<Name extends keyof Values>(name: Name): Binding<Values[Name]>;
  /** Forget these edits, except where the field has changed again. */
  forget(edits: Partial<Values>): void;
}

const isSame = (one: unknown, other: unknown) => JSON.stringify(one) === JSON.stringify(other);

/** A field that has not been edited follows `saved` as that changes. */
export function useForm<Values extends object>(saved: Values): FormState<Values> {
  const [edits, setEdits] = useState<Partial<Values>>({});
  const values = { ...saved, ...edits };
  const set = (changes: Partial<Values>) => setEdits((last) => ({ ...last, ...changes }));
  const without = (all: Partial<Values>, some: Partial<Values>) =>
    Object.fromEntries(
      Object.entries(all).filter(([name, value]) => !isSame(value, some[name as keyof Values])),
    ) as Partial<Values>;
  return {
    values,
    edits: without(edits, saved),
    set,
    bind: (name) => ({
      value: values[name],
      set: (value) => set({ [name]: value } as unknown as Partial<Values>),
    }),
    forget: (sent) => setEdits((last) => without(last, sent)),
  };
}

const Busy = createContext(false);

interface FormProps<Values> extends Omit<Manner, "onFailure"> {
  form: FormState<Values>;
  submit(api: Writer, values: Values): ReturnType<Work>;
  class?: string;
  children: ComponentChildren;
}

/** A failure is shown in the form, which keeps its contents. After success it shows the saved values again. */
export function Form<Values extends object>({
  form,
  submit,
  class: look = "stack",
  children,
  ...manner
}: FormProps<Values>) {
  const { run, busy } = useAction();
  const [problem, setProblem] = useState("");

  async function onSubmit(event: Event) {
    event.preventDefault();
    setProblem("");
    const sent = form.values;
    if (await run((api) => submit(api, sent), { ...manner, onFailure: setProblem })) form.forget(sent);
  }

  return (
    <form class={look} onSubmit={onSubmit} data-edited={Object.keys(form.edits).length > 0 ? "" : undefined}>
      <Busy.Provider value={busy}>{children}</Busy.Provider>
      {problem && (
        <p class="bad problem" role="alert">
          {problem}
        </p>
      )}
    </form>
  );
}

export function Submit(props: Omit<ButtonProps, "onClick">) {
  const onClick = (event: MouseEvent) => event.detail > 1 && event.preventDefault();
  return <Button class="primary" {...props} type="submit" busy={useContext(Busy)} onClick={onClick} />;
}

/** For a field with no form, which is saved as soon as the person has finished with it. Saves keep their order. */
export function useSaved<T>(saved: T, save: (api: Writer, value: T) => ReturnType<Work>): Binding<T> {
  const [draft, setDraft] = useState<{ value: T }>();
  const [problem, setProblem] = useState<string>();
  const unsent = useRef<{ value: T } | undefined>(undefined);
  const queue = useRef<Promise<unknown>>(Promise.resolve());

  function set(value: T) {
    unsent.current = { value };
    setDraft(unsent.current);
  }

  function commit() {
    const sending = unsent.current;
    if (!sending) return;
    unsent.current = undefined;
    queue.current = queue.current.then(async () => {
      let failed = false;
      setProblem(undefined);
      function onFailure(message: string) {
        failed = true;
        unsent.current ??= sending;
        setProblem(`Not saved. ${message}`);
      }
      await act((api) => save(api, sending.value), { onFailure });
      if (!failed) setDraft((latest) => (latest === sending ? undefined : latest));
    });
  }

  return { value: draft ? draft.value : saved, set, commit, problem };
}
