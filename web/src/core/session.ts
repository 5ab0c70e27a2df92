import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Json } from "../api/types";
import { dayOf } from "./time";

export const Session = createContext<Json<"SessionJson"> | undefined>(undefined);

/** Who is signed in, and the time in their zone. The browser's own clock is never the one to show. */
export function useSession() {
  const session = useContext(Session);
  if (!session) throw new Error("Nobody is signed in.");
  return { ...session, today: dayOf(session.now) };
}
