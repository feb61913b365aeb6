import { parseSync } from "oxc-parser";
import { expect, test } from "vitest";
import { bugs } from "./bugs.ts";
import { findGuards, plantedSources } from "./guards.ts";
import { skip } from "./mutations.ts";
import seeds from "./seeds.json" with { type: "json" };

test("every guard belongs to one bug, and every bug has a seed", () => {
  const broken = Object.values(bugs).flatMap((mutations) => Object.keys(mutations));
  expect(findGuards().map(({ name }) => name)).toEqual(expect.arrayContaining(broken));
  expect(findGuards()).toHaveLength(broken.length);
  expect(Object.keys(seeds).toSorted()).toEqual(Object.keys(bugs).toSorted());
});

test.for(Object.entries(bugs))("%s: the planted code parses", ([, mutations]) => {
  const planted = [...plantedSources(mutations)];
  expect(planted).not.toEqual([]);
  expect(planted.flatMap(([url, source]) => parseSync(url, source).errors)).toEqual([]);
});

test("a guard that is gone is an error", () => {
  expect(() => plantedSources({ "no-such-guard": skip })).toThrow("Exactly one statement must be marked");
});
