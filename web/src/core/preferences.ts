// How this browser shows things. What is left empty follows its locale.

import { store } from "./store";

const KEY = "daywise-preferences";

const DEFAULTS = {
  /** A locale whose way of writing dates is wanted. */
  dates: "",
  clock: "" as "" | "h12" | "h23",
  /** From "1" for Monday to "7" for Sunday. */
  firstWeekday: "",
  shortcuts: true,
};

export type Preferences = typeof DEFAULTS;

const read = (): Preferences => ({ ...DEFAULTS, ...JSON.parse(localStorage.getItem(KEY) ?? "{}") });

export const preferences = store(read());

export function prefer(changes: Partial<Preferences>) {
  localStorage.setItem(KEY, JSON.stringify({ ...read(), ...changes }));
  preferences.set(read());
}

addEventListener("storage", ({ key }) => key === KEY && preferences.set(read()));
