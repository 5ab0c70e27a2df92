import type { Json } from "../../api/types";
import { store } from "../../core/store";

/** The editor puts here what it has just saved. Cards open the editor, so it cannot call on them itself. */
export const justSaved = store<Json<"SavedJson"> | undefined>(undefined);
