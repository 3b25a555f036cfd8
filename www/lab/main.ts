/** The views that need the full wasm build. The page loads them on first use. */

import { FilesView } from "./batch/view.ts";
import { HowView } from "./teach/view.ts";
import { TrainView } from "./train/view.ts";
import "./lab.css";

customElements.define("sg-files-view", FilesView);
customElements.define("sg-how-view", HowView);
customElements.define("sg-train-view", TrainView);
