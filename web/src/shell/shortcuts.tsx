import { shortcutsOnOffer } from "../core/keys";
import { ShortcutsSwitch } from "../parts/display";
import { Dialog, openDialog } from "../ui/dialog";
import { Item, List } from "../ui/layout";

const MOD = /Mac|iPhone|iPad/.test(navigator.userAgent) ? "⌘" : "Ctrl";

/** Lists the keys of whatever is on screen. Keys that do the same thing share a row. */
export function showShortcuts() {
  const byDeed = Map.groupBy(Object.entries(shortcutsOnOffer()), ([, [does]]) => does);
  openDialog(() => (
    <Dialog title="Keys">
      <List>
        {[...byDeed].map(([does, keys]) => (
          <Item key={does} title={does} wraps>
            {keys.map(([key]) => (
              <kbd key={key}>{key.replace("Mod", MOD).replace("Arrow", "")}</kbd>
            ))}
          </Item>
        ))}
      </List>
      <ShortcutsSwitch />
    </Dialog>
  ));
}
