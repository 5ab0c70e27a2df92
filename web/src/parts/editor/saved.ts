import { useRef } from "preact/hooks";
import type { Json } from "../../api/types";
import { store } from "../../core/store";
import { useCloseDialog } from "../../ui/dialog";

/** The editor puts here what it has just saved. Cards open the editor, so it cannot call on them itself. */
export const justSaved = store<Json<"SavedJson"> | undefined>(undefined);

/** What follows a save waits until the editor closes, since the person may still be typing. */
export function useEnding() {
  const close = useCloseDialog();
  const last = useRef<Json<"SavedJson"> | undefined>(undefined);
  return {
    keep(saved: Json<"SavedJson">) {
      last.current = saved;
    },
    close() {
      if (last.current) justSaved.set(last.current);
      close();
    },
  };
}
