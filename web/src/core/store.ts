import { useLayoutEffect, useState } from "preact/hooks";

/** A value that lives outside any component. */
export interface Store<T> {
  get(): T;
  set(value: T): void;
  /** Gives a function that stops watching. */
  watch(listener: (value: T) => void): () => void;
}

export function store<T>(value: T): Store<T> {
  const listeners = new Set<(value: T) => void>();
  return {
    get: () => value,
    set(next) {
      if (Object.is(next, value)) return;
      value = next;
      for (const listener of [...listeners]) listener(next);
    },
    watch(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}

/** Its value, and a fresh drawing whenever that changes. */
export function useStore<T>(source: Store<T>): T {
  const [, redraw] = useState({ seen: source.get() });
  useLayoutEffect(() => {
    const look = () => redraw((last) => (Object.is(last.seen, source.get()) ? last : { seen: source.get() }));
    look();
    return source.watch(look);
  }, [source]);
  return source.get();
}
