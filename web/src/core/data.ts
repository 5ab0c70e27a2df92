// What a page has read from the server, read again after every change without taking the page down.

import { useLayoutEffect, useState } from "preact/hooks";
import { connection, Failure, get } from "../api/client";
import type { Answer, Arguments, Path } from "../api/types";
import { expectShift } from "./steadiness";

const SECONDS_BETWEEN_LOOKS = 60;
const SECONDS_BETWEEN_RETRIES = 3;

export interface Resource<T> {
  /** The latest answer. It stays while another is on its way, and when that one fails. */
  data?: T;
  failure?: Failure;
  /** `data` answers earlier arguments, such as the week that was in view before. */
  outdated: boolean;
}

interface Held<T> {
  data?: T;
  key?: string;
  failure?: Failure;
}

const loaders = new Set<() => Promise<void>>();
const otherTabs = new BroadcastChannel("daywise");

/** Resolves once all that is on screen has been read again. */
export async function refresh() {
  await Promise.all([...loaders].map((load) => load()));
}

export function refreshEveryTab() {
  otherTabs.postMessage("changed");
  return refresh();
}

/** Whatever `load` gives, loaded again on each refresh and whenever `inputs` differ as JSON. */
export function useLoad<T>(load: () => Promise<T>, inputs: unknown): Resource<T> {
  const key = JSON.stringify([inputs]);
  const [held, setHeld] = useState<Held<T>>({});

  useLayoutEffect(() => {
    let latest: Promise<void> | undefined;
    let shown: Held<T> = { ...held, failure: undefined };
    setHeld(shown);

    function show(next: Held<T>) {
      if (JSON.stringify(next) === JSON.stringify(shown)) return;
      if (shown.key === key) expectShift();
      shown = next;
      setHeld(next);
    }

    function reload(): Promise<void> {
      // An answer that was overtaken is dropped, and whoever waits for it waits for the newer one.
      const mine: Promise<void> = load().then(
        (data) => (latest === mine ? show({ data, key }) : latest),
        (failure) => {
          if (!(failure instanceof Failure)) throw failure;
          return latest === mine ? show({ ...shown, failure }) : latest;
        },
      );
      latest = mine;
      return mine;
    }

    loaders.add(reload);
    reload();
    return () => {
      loaders.delete(reload);
      latest = undefined;
    };
  }, [key]);

  return { data: held.data, failure: held.failure, outdated: held.key !== undefined && held.key !== key };
}

/** The answer to one GET. */
export const useData = <P extends Path<"get">>(path: P, ...input: Arguments<"get", P>) =>
  useLoad<Answer<"get", P>>(() => get(path, ...input), [path, input]);

export function keepFresh() {
  const ifInView = () => document.hidden || refresh();
  otherTabs.onmessage = ifInView;
  addEventListener("visibilitychange", ifInView);
  addEventListener("online", ifInView);
  addEventListener("offline", ifInView);
  setInterval(ifInView, SECONDS_BETWEEN_LOOKS * 1000);

  // Another request may have got through since, and what was missed must still be read.
  let missed = false;
  connection.watch(() => {
    missed = true;
  });
  setInterval(() => {
    if (!missed && connection.get() === "fine") return;
    missed = false;
    ifInView();
  }, SECONDS_BETWEEN_RETRIES * 1000);
}
