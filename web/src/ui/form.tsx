// Sending what the person has typed.

import { type ComponentChildren, createContext } from "preact";
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
import { act, type Manner, useAction, type Work, type Writer } from "./action";
import { Button, type ButtonProps } from "./button";
import { type Binding, entries, type FormState, isEdited, isSame } from "./drafts";
import { toast } from "./toast";

export { type Binding, type FormState, isEdited, useForm } from "./drafts";

export function askBeforeUnloading() {
  addEventListener("beforeunload", (event) => {
    if (document.querySelector("form[data-edited]")) event.preventDefault();
  });
}

/** For work that outlasts the drawing that started it. Empty once the component has gone. */
function useLatest<T>(value: T) {
  const latest = useRef<T | undefined>(value);
  latest.current = value;
  useLayoutEffect(
    () => () => {
      latest.current = undefined;
    },
    [],
  );
  return latest;
}

const Busy = createContext(false);

interface Submitting<Values> {
  form: FormState<Values>;
  submit(api: Writer, values: Values): ReturnType<Work>;
  class?: string;
  children: ComponentChildren;
}

interface FormProps<Values> extends Submitting<Values>, Omit<Manner, "onFailure"> {
  /** What a field holds now, in words, for when someone else has changed it. */
  sayNow?(name: keyof Values): string;
}

const Problem = ({ children }: { children: ComponentChildren }) => (
  <p class="bad problem" role="alert">
    {children}
  </p>
);

function Overtaken<Values>({ form, sayNow }: Pick<FormProps<Values>, "form" | "sayNow">) {
  const notice = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => notice.current?.scrollIntoView({ block: "nearest" }), []);
  return (
    <div class="stack problem" role="alert" ref={notice}>
      <p class="warn">This was changed elsewhere while you were editing. Choose before you save.</p>
      {form.overtaken.map((name) => (
        <p key={name} class="written">
          {sayNow?.(name) ?? `Now: ${form.saved[name]}`}
        </p>
      ))}
      <div class="row">
        <Button onClick={() => form.settle("theirs")}>Take that</Button>
        <Button onClick={() => form.settle("mine")}>Keep mine</Button>
      </div>
    </div>
  );
}

/**
 * A failure is shown in the form, which keeps its contents. After success it shows the saved values again.
 * `onDone` is not called if the person has typed more meanwhile, since it usually takes the form away.
 */
export function Form<Values extends object>(props: FormProps<Values>) {
  const { form, submit, sayNow, class: look = "stack", children, undoable } = props;
  const { run, busy } = useAction();
  const [problem, setProblem] = useState("");
  const [sending, setSending] = useState(false);
  const latest = useLatest(props);
  const isOvertaken = form.overtaken.length > 0;

  async function onSubmit(event: Event) {
    event.preventDefault();
    if (busy || isOvertaken) return;
    const sent = form.values;
    function onDone() {
      setSending(false);
      const shown = latest.current ?? props;
      if (entries(shown.form.edits).every(([name, value]) => isSame(value, sent[name]))) shown.onDone?.();
    }
    function onFailure(message: string) {
      setSending(false);
      if (latest.current) setProblem(message);
      else toast(message, { failed: true });
    }
    setProblem("");
    setSending(true);
    if (await run((api) => submit(api, sent), { undoable, onDone, onFailure })) form.forget(sent);
    setSending(false);
  }

  return (
    <form
      class={look}
      onSubmit={onSubmit}
      data-edited={isEdited(form) ? "" : undefined}
      data-sending={sending ? "" : undefined}
    >
      <Busy.Provider value={busy}>{children}</Busy.Provider>
      {isOvertaken && !busy ? (
        <Overtaken form={form} sayNow={sayNow} />
      ) : (
        problem && <Problem>{problem}</Problem>
      )}
    </form>
  );
}

/** For adding one thing after another. It clears at once, and gives back what is refused. Saves keep their order. */
export function AddingForm<Values extends object>(props: Submitting<Values>) {
  const { form, submit, class: look = "row fields", children } = props;
  const [problem, setProblem] = useState("");
  // What was refused when the next thing was already being typed.
  const [aside, setAside] = useState<{ sent: Values; message: string }[]>([]);
  const latest = useLatest(form);
  const queue = useRef<Promise<unknown>>(Promise.resolve());

  function giveBack(sent: Values, message: string) {
    if (!latest.current) return toast(message, { failed: true });
    if (isEdited(latest.current)) return setAside((last) => [...last, { sent, message }]);
    latest.current.set(sent);
    setProblem(message);
  }

  function onSubmit(event: Event) {
    event.preventDefault();
    const sent = form.values;
    setProblem("");
    form.forget(sent);
    queue.current = queue.current.then(async () => {
      let problem = "";
      function onFailure(message: string) {
        problem = message;
        giveBack(sent, message);
      }
      if (!(await act((api) => submit(api, sent), { onFailure })) && !problem) giveBack(sent, "Not added.");
    });
  }

  function bringBack(refused: (typeof aside)[number]) {
    setAside(aside.filter((each) => each !== refused));
    giveBack(refused.sent, refused.message);
  }

  return (
    <form class={look} onSubmit={onSubmit} data-edited={isEdited(form) || aside.length ? "" : undefined}>
      {children}
      {problem && <Problem>{problem}</Problem>}
      {aside.map((each, at) => (
        <Problem key={at}>
          Not added: {Object.values(each.sent).filter(Boolean).join(", ")}. {each.message}{" "}
          <Button disabled={isEdited(form)} onClick={() => bringBack(each)}>
            Bring it back
          </Button>
        </Problem>
      ))}
    </form>
  );
}

export function Submit(props: Omit<ButtonProps, "onClick">) {
  const onClick = (event: MouseEvent) => event.detail > 1 && event.preventDefault();
  return <Button class="primary" {...props} type="submit" busy={useContext(Busy)} onClick={onClick} />;
}

/** For a field with no form, which is saved as soon as the person has finished with it. Saves keep their order. */
export function useSaved<T>(
  saved: T,
  save: (api: Writer, value: T, replaces: T) => ReturnType<Work>,
): Binding<T> {
  const [draft, setDraft] = useState<{ value: T }>();
  const [problem, setProblem] = useState<string>();
  const unsent = useRef<{ value: T } | undefined>(undefined);
  const queue = useRef<Promise<unknown>>(Promise.resolve());

  const latest = useLatest({ saved });
  const seen = useRef(saved);
  if (!draft) seen.current = saved;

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
      const replaces = seen.current;
      await act((api) => save(api, sending.value, replaces), { onFailure });
      if (latest.current) seen.current = latest.current.saved;
      if (!failed) setDraft((last) => (last === sending ? undefined : last));
      else if (seen.current !== replaces) setProblem((said) => `${said} It is now “${seen.current}”.`);
    });
  }

  return { value: draft ? draft.value : saved, set, commit, problem };
}
