import { count } from "../core/words";
import type { FileWork } from "../ui/files";

export const importCalendars: FileWork = async (api, files) => {
  const results = await api.post("/import", { form: { files } });
  return `Added ${count(
    results.reduce((sum, each) => sum + each.added, 0),
    "event",
  )}`;
};

/** For diaries and call logs. */
export const importLog =
  (path: "/log/import" | "/calls/import"): FileWork =>
  async (api, files) => {
    const results = await api.post(path, { form: { files } });
    return results
      .map(({ file, added, known }) => `${file}: ${added} added, ${known} already there`)
      .join(". ");
  };
