import * as fc from "fast-check";

/** `FUZZ_SCALE=20 FUZZ_SEED=2 npm test -- test/fuzz` runs more cases, and other ones. */
export const scale = Number(process.env.FUZZ_SCALE ?? 1);
const seed = Number(process.env.FUZZ_SEED ?? 1);

/** Drawn ahead and never shrunk, because each case meets the database that the cases before it left. */
export const draw = <T>(arbitrary: fc.Arbitrary<T>, count: number, stream = 0) =>
  fc.sample(fc.noBias(arbitrary), { seed: seed * 1_000_000 + stream, numRuns: count });

/** Enough of a case to recognize it in a failure. */
export const shown = (value: unknown) =>
  JSON.stringify(value)
    .replaceAll(/(.{1,5}?)\1{40,}/g, "$1$1$1…")
    .slice(0, 900);

export const oneOf = <T>(...choices: [weight: number, arbitrary: fc.Arbitrary<T>][]) =>
  fc.oneof(...choices.map(([weight, arbitrary]) => ({ weight, arbitrary })));

export const awkwardText = fc.oneof(
  fc.constantFrom("", " ", "\0", "a\0b", "\ud800", "x\udfff", "\r\n", "\u202e\ufeff", "ß".repeat(100), "🧾".repeat(20)),
  fc.constantFrom("__proto__", "constructor", "toString", "null", "NaN", "%", "\\", "'\"", "$1", "{a,b}", "=1+1", "-1"),
  fc.constantFrom(40, 100, 255, 256, 500, 2000, 9000).map((length) => "x".repeat(length)),
  fc.string({ unit: "binary" }),
);

export const awkwardNumber = fc.constantFrom(
  0,
  -1,
  0.5,
  2 ** 15,
  2 ** 31,
  2 ** 53 - 1,
  2 ** 63,
  -(2 ** 63),
  1e308,
  1e-7,
);

export const nested = (depth: number) => "[".repeat(depth) + "]".repeat(depth);
