import { pathToFileURL } from "node:url";
import { expect, test } from "@playwright/test";
import type { Columns, Gauge, Model, PredictOptions } from "../../www/core/gauge.ts";

const gauge: Gauge = await (await import(pathToFileURL("pkg/index.js").href)).load();

function expectSameAsSingle(model: Model, columns: Columns, options: PredictOptions = {}) {
  const results = model.predictColumns(columns, options);
  const found = Array.from(results.estimate, (estimate, row) => {
    return [
      estimate,
      results.low[row],
      results.high[row],
      results.evidence[row],
      results.notes.get(row) ?? [],
    ];
  });
  const expected = found.map((_, row) => {
    const cells = Object.entries(columns).map(([name, { [row]: cell }]) => [
      name,
      Number.isNaN(cell) ? null : cell,
    ]);
    const answer = model.predict(Object.fromEntries(cells), { ...options, explain: "none" });
    const { estimate = NaN, low = NaN, high = NaN, evidence, notes } = answer;
    return [estimate, low, high, evidence, notes.filter(({ severity }) => severity !== "info")];
  });
  expect(found).toEqual(expected);
  return results;
}

test("a long table gets the answers, cautions and refusals of single predictions", () => {
  const column = (value: (row: number) => number) =>
    Float64Array.from({ length: 2500 }, (_, row) => value(row));
  const columns = {
    ucs: column((row) => (row % 7 ? row % 320 : NaN)),
    density: column((row) => 0.8 + (row % 27) / 10),
  };
  const { estimate, notes } = expectSameAsSingle(gauge.model("bohme"), columns);
  expect(estimate.filter(Number.isFinite).length).toBeGreaterThan(500);
  expect(new Set([...notes.values()].flat().map(({ severity }) => severity))).toEqual(
    new Set(["caution", "refusal"]),
  );
  expectSameAsSingle(gauge.model("bohme"), columns, { extrapolate: true });
});

test("text, units, words and unknown names are read as in single predictions", () => {
  const soundness = { density: [2.7, "2,65", 2650, null], absorption: [0.5, 1, 1, 1], la: [19, 22, 22, 22] };
  expect(expectSameAsSingle(gauge.model("soundness"), soundness).notes.size).toBe(1);
  const rock = ["limestone", "granite", "", ""];
  expect(expectSameAsSingle(gauge.model("soundness"), { ...soundness, rock }).estimate[1]).toBeNaN();
  expect(expectSameAsSingle(gauge.model("bohme"), { ucs: [110], usc: [110] }).estimate[0]).toBeNaN();
  expectSameAsSingle(gauge.model("bohme"), { ucs: [110, 16_000] }, { units: { ucs: "psi" } });
});

test("columns of unequal length are an error, and empty ones give empty results", () => {
  const model = gauge.model("bohme");
  expect(() => model.predictColumns({ ucs: [110], density: [] })).toThrow(/equal length/);
  expect(() => model.predictColumns({ ucs: 110 as never })).toThrow(/equal length/);
  expect(model.predictColumns({ ucs: [] }).estimate).toHaveLength(0);
});
