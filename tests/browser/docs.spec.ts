import { execFileSync } from "node:child_process";
import { expect, test } from "@playwright/test";
import { examples } from "./field-support.ts";

test("the README's JavaScript prints an answer with its grade", () => {
  const [input] = examples("../README.md", "js");
  const printed = execFileSync("node", ["--input-type=module"], { input, encoding: "utf8" });
  expect(printed).toMatch(/^[\d.]+ cm³\/50 cm² 90 % range [\d.]+ to [\d.]+ published/);
});

test("the manual's commands that need no file succeed", () => {
  const lines = ["../README.md", "results.md"].flatMap((doc) => examples(doc, "sh").join("").split("\n"));
  const commands = lines.filter((line) => line.startsWith("stonegauge ") && !line.includes("--input"));
  expect(commands.length).toBeGreaterThan(3);
  for (const command of commands) {
    expect(execFileSync("sh", ["-c", `target/debug/${command}`], { encoding: "utf8" })).toMatch(
      /published|illustrative/,
    );
  }
});
