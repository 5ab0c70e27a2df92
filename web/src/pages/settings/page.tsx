import type { Json } from "../../api/types";
import { useData } from "../../core/data";
import type { PageProps } from "../../core/router";
import { DisplayFields } from "../../parts/display";
import { TextField } from "../../ui/fields";
import { useSaved } from "../../ui/form";
import { Loaded, Panel, Sheet } from "../../ui/layout";
import { ZonePicker } from "../../ui/pickers";

function useSetting(settings: Json<"Setting">[], name: string, called: string) {
  return useSaved(settings.find((each) => each.name === name)?.value ?? "", async (api, value) => {
    await api.put("/config/{name}", { path: { name }, body: { value } });
    return `Saved ${called}`;
  });
}

const You = ({ settings }: { settings: Json<"Setting">[] }) => (
  <div class="columns">
    <TextField label="Home" bind={useSetting(settings, "home_place", "your home")} />
    <TextField label="Your addresses" bind={useSetting(settings, "me", "your addresses")} />
    <ZonePicker label="Time zone" bind={useSetting(settings, "tz", "your time zone")} />
  </div>
);

export function SettingsPage(_: PageProps) {
  const settings = useData("/config");
  return (
    <Sheet title="Settings" narrow>
      <Panel title="You">
        <Loaded of={settings}>{(all) => <You settings={all} />}</Loaded>
      </Panel>
      <Panel title="In this browser">
        <DisplayFields />
      </Panel>
    </Sheet>
  );
}
