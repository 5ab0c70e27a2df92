import { getFile } from "../../api/client";
import type { Work } from "../../ui/action";
import { ActionButton } from "../../ui/button";
import { FileButton, type FileWork, saveFile } from "../../ui/files";

const download =
  (path: "/export" | "/backup", name: string): Work =>
  async () =>
    saveFile(await getFile(path), name);

const redact: FileWork = async (api, files) => {
  saveFile(new Blob([(await api.post("/redact", { form: { files } })).text]), "redacted.ics");
  return "Saved a copy. It still shows when you are busy.";
};

export const YourData = () => (
  <div class="row">
    <ActionButton action={download("/export", "daywise.ics")}>Export calendars</ActionButton>
    <ActionButton action={download("/backup", "daywise-backup.zip")}>Export everything</ActionButton>
    <FileButton label="Redact a file for a bug report" action={redact} />
  </div>
);
