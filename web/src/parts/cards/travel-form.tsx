/** Asks how long one journey takes. */
export const TravelForm = (_: { origin: string; destination: string; minutes?: number | null }) => null;
