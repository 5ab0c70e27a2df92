// The address after "#/" is a page's name, and then whatever that page makes of the rest.

import { store } from "./store";

/** What every page is given. */
export interface PageProps {
  /** For "#/calendar/day/2027-01-12", this is ["day", "2027-01-12"]. */
  path: string[];
}

type Step = string | number;

function decoded(step: string) {
  try {
    return decodeURIComponent(step);
  } catch {
    return step;
  }
}

const read = () => location.hash.slice(2).split("/").map(decoded);

export const route = store(read());
export const href = (...steps: Step[]) => `#/${steps.map(encodeURIComponent).join("/")}`;

export function go(...steps: Step[]) {
  location.hash = href(...steps);
}

/** Leaves nothing for Back to return to. */
export function redirect(...steps: Step[]) {
  history.replaceState(null, "", href(...steps));
  route.set(read());
}

addEventListener("hashchange", () => route.set(read()));
