import "./styles/base.css";
import "./styles/layout.css";

import { render } from "preact";
import { keepFresh } from "./core/data";
import { listenForKeys } from "./core/keys";
import { holdSteady } from "./core/steadiness";
import { App } from "./shell/app";
import { followSignInLinks } from "./shell/signing-in";
import { listenForDrops } from "./ui/files";
import { askBeforeUnloading } from "./ui/form";

holdSteady();
listenForKeys();
listenForDrops();
askBeforeUnloading();
keepFresh();
await followSignInLinks();
render(<App />, document.body);
