/** The samples of one model, with their answers, as CSV. */

import { csvFormatRows } from "d3-dsv";
import type { Description } from "../../core/gauge.ts";
import { withUnit } from "../../element/format.ts";
import type { Answered } from "./comparison.ts";
import { entered, inputsUsed, readAs } from "./entered.ts";

type Cell = string | number | undefined;

/** An apostrophe keeps a spreadsheet from running text as a formula, even where it splits cells at semicolons. */
function guarded(cell: Cell): string {
  if (typeof cell !== "string") return cell?.toString() ?? "";
  return cell.replace(/(^|[;\t\r\n])(?=[\s"]*[=+\-@])/g, "$1'");
}

export function sheet(description: Description, rows: Answered[]): string {
  const inputs = inputsUsed(
    description,
    rows.map(({ sample }) => sample),
  );
  const inUnit = (label: string): string => withUnit(label, description.target.unit);
  const head = [
    ...["sample", "kept"],
    ...inputs.map(({ name, unit }) => withUnit(name, unit)),
    ...["evidence", "result", inUnit("low"), inUnit("high"), inUnit("limit"), "notes", "model"],
  ];
  const line = ({ sample, answer }: Answered): Cell[] => {
    const { shown, limit } = answer;
    const number = (text?: string): Cell => text && Number(text.replace("−", "-"));
    return [
      ...[sample.name, sample.kept],
      ...inputs.map((input) => readAs(answer, input) ?? entered(description, { sample, answer }, input)),
      answer.evidence,
      shown ? `${shown.headline} ${answer.unit}, ${shown.detail}` : "No answer",
      ...[number(shown?.low), number(shown?.high), limit?.value],
      [...(limit ? [limit] : []), ...answer.notes].map(({ message }) => message).join(" "),
      `${answer.model} ${answer.modelVersion}`,
    ];
  };
  // Without the byte order mark, Excel misreads anything but ASCII.
  return `\ufeff${csvFormatRows([head, ...rows.map(line)].map((cells) => cells.map(guarded)))}\n`;
}
