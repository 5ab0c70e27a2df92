import { store, useStore } from "./store";

// The same width as in the style sheets.
const query = matchMedia("(width < 46rem)");
const phone = store(query.matches);
query.onchange = () => phone.set(query.matches);

export const useIsPhone = () => useStore(phone);
