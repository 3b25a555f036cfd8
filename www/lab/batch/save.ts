import { download } from "../../page/download.ts";

const TYPES = {
  xlsx: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
  csv: "text/csv",
  tsv: "text/tab-separated-values",
};

export type Extension = keyof typeof TYPES;

export function save(name: string, extension: Extension, bytes: Uint8Array): void {
  download(`${name}.${extension}`, bytes as Uint8Array<ArrayBuffer>, TYPES[extension]);
}
