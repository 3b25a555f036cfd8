import type { Feed, Overrides, Proposal } from "../../../build/full/core.js";
import { PageView } from "../../page/page-view.ts";
import type { Opened, TableFile } from "../batch/open/table-file.ts";

/** Training or calibration, of one file whose columns stay as they are. */
export class Flow extends PageView {
  static override properties = {
    ...PageView.properties,
    file: { attribute: false },
    opened: { attribute: false },
    proposal: { attribute: false },
  };

  declare file: TableFile;
  /** Absent while the file is read again with another unit. */
  declare opened: Opened | undefined;
  declare proposal: Proposal;
}

export function withFeed(earlier: Overrides, input: number | "measured", feed: Feed): Overrides {
  if (input === "measured") return { ...earlier, measured: feed };
  return { ...earlier, inputs: [...earlier.inputs.filter(([own]) => own !== input), [input, feed]] };
}
