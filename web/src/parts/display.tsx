// Fields for how this browser shows things.

import { weekdays } from "../core/locale";
import { type Preferences, prefer, preferences } from "../core/preferences";
import { useStore } from "../core/store";
import { Checkbox, Select } from "../ui/fields";
import type { Binding } from "../ui/form";

const AUTOMATIC = "Automatic";

function usePreference<Name extends keyof Preferences>(name: Name): Binding<Preferences[Name]> {
  return { value: useStore(preferences)[name], set: (value) => prefer({ [name]: value }) };
}

export const ShortcutsSwitch = () => (
  <Checkbox label="Use keyboard shortcuts" bind={usePreference("shortcuts")} />
);

export function DisplayFields() {
  const days = weekdays().map(({ number, name }): [string, string] => [String(number), name]);
  return (
    <>
      <div class="row fields">
        <Select
          label="Dates"
          bind={usePreference("dates")}
          choices={{ "": AUTOMATIC, "en-GB": "31 January", "en-US": "January 31" }}
        />
        <Select
          label="Clock"
          bind={usePreference("clock")}
          choices={{ "": AUTOMATIC, h12: "12 hours", h23: "24 hours" }}
        />
        <Select
          label="Weeks start on"
          bind={usePreference("firstWeekday")}
          choices={[["", AUTOMATIC], ...days]}
        />
      </div>
      <ShortcutsSwitch />
    </>
  );
}
