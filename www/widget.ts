/** The script that portals embed: the element, and the JavaScript API as `Stonegauge.load`. */

import { load } from "./core/gauge.ts";
import { StoneGauge } from "./element/stone-gauge.ts";

// A page may include the script twice.
if (!customElements.get("stone-gauge")) {
  globalThis.Stonegauge = { load };
  customElements.define("stone-gauge", StoneGauge);
}
