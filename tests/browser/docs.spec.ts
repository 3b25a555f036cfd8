import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, readdirSync } from "node:fs";
import path from "node:path";
import { expect, test } from "@playwright/test";
import { examples } from "./field-support.ts";

test("the README's JavaScript prints an answer with its grade", () => {
  const [input] = examples("../README.md", "js");
  const printed = execFileSync("node", ["--input-type=module"], { input, encoding: "utf8" });
  expect(printed).toMatch(/^[\d.]+ cm³\/50 cm² 90 % range [\d.]+ to [\d.]+ published/);
});

test("the example of predictColumns answers one row and refuses the other", () => {
  const start = 'const gauge = await (await import("stonegauge")).load();';
  const end = "console.log(JSON.stringify([estimate[0], [...notes.keys()]]));";
  const input = [start, ...examples("performance.md", "js"), end].join("\n");
  const printed = execFileSync("node", ["--input-type=module"], { input, encoding: "utf8" });
  expect(JSON.parse(printed)).toEqual([expect.any(Number), [1]]);
});

for (const doc of ["../README.md", ...readdirSync("docs").filter((name) => name.endsWith(".md"))]) {
  const lines = examples(doc, "sh").join("").replaceAll("\\\n", "").split("\n");
  const commands = lines.filter((line) => line.startsWith("stonegauge "));

  if (commands.length) {
    test(`the commands of ${doc} succeed, one after another`, () => {
      const cwd = test.info().outputPath();
      cpSync("examples", `${cwd}/examples`, { recursive: true });
      const env = { ...process.env, PATH: `${path.resolve("target/debug")}:${process.env.PATH ?? ""}` };
      for (const command of commands) {
        const { status, stderr } = spawnSync("sh", ["-c", command], { cwd, env, encoding: "utf8" });
        expect(status, `${command}\n${stderr}`).toBe(0);
      }
    });
  }

  test(`the links of ${doc} lead somewhere`, () => {
    const file = path.join("docs", doc);
    const links = readFileSync(file, "utf8").matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g);
    const broken = [...links].filter(([, name, anchor]) => {
      const target = name ? path.join(path.dirname(file), name) : file;
      return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
    });
    expect(broken.map(([link]) => link)).toEqual([]);
  });
}

function anchorsOf(file: string): string[] {
  const headings = readFileSync(file, "utf8").match(/(?<=^#+ ).*/gm) ?? [];
  return headings.map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d -]/gu, "")
      .replaceAll(" ", "-"),
  );
}
