// Files in, by a chooser or by a drop anywhere on the page, and files out.

import type { RefObject, TargetedEvent } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useAction, type Work, type Writer } from "./action";
import { Button } from "./button";
import { Icon } from "./icon";

export type FileWork = (api: Writer, files: File[]) => ReturnType<Work>;
type Take = (files: File[]) => unknown;

const takers: RefObject<Take>[] = [];

function useTaking(action: FileWork) {
  const { run, busy } = useAction();
  const take: Take = (files) => files.length && run((api) => action(api, files));
  function onChange({ currentTarget }: TargetedEvent<HTMLInputElement>) {
    take([...(currentTarget.files ?? [])]);
    // Otherwise choosing the same file again would be no change.
    currentTarget.value = "";
  }
  return { take, onChange, busy };
}

/** While the component is shown, a drop is its own. The one that was shown last wins. */
export function useDrops(action: FileWork) {
  const taking = useTaking(action);
  const taker = useRef(taking.take);
  taker.current = taking.take;
  useLayoutEffect(() => {
    takers.push(taker);
    return () => void takers.splice(takers.indexOf(taker), 1);
  }, []);
  return taking;
}

export function listenForDrops() {
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") takers.at(-1)?.current([...event.dataTransfer.files]);
    });
  }
}

export function FileButton({ label, action }: { label: string; action: FileWork }) {
  const { onChange, busy } = useTaking(action);
  const chooser = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button icon="upload" busy={busy} onClick={() => chooser.current?.click()}>
        {label}
      </Button>
      <input ref={chooser} type="file" multiple hidden aria-label={label} onChange={onChange} />
    </>
  );
}

export function DropZone({ title, hint, action }: { title: string; hint: string; action: FileWork }) {
  const { onChange, busy } = useDrops(action);
  return (
    <label class="drop" aria-busy={busy}>
      <Icon name="upload" />
      <strong>{busy ? "Reading…" : title}</strong>
      <small>{hint}</small>
      <input type="file" multiple class="unseen" onChange={onChange} />
    </label>
  );
}

export function saveFile(content: Blob, name: string) {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
