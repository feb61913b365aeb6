import { validate } from "@moneyspine/core";
import { Option, type Command } from "commander";
import { z } from "zod";
import { runSeeds } from "../simulation/cluster.ts";
import type { Outcome } from "../simulation/run.ts";
import { answer, wantsJson } from "./invocation.ts";
import { stopSignal } from "./stop-signal.ts";

const whole = (least: number, most: number) => {
  const error = `must be a whole number from ${least} to ${most}`;
  return z.coerce.number({ error }).int({ error }).min(least, { error }).max(most, { error });
};

const simulateOptions = z.object({
  seeds: whole(1, 1_000_000).default(10),
  from: whole(0, 1e12).default(1),
  seed: whole(0, 1e12).optional(),
  steps: whole(1, 10_000).default(200),
  trace: z.boolean().default(false),
});

const shownLines = 30;

export function addSimulateCommand(program: Command): void {
  const command = program
    .command("simulate")
    .description(
      "drive the core through seeded faults on a private database, and judge it by Stripe's records; exits 1 on a fault",
    )
    .option("--seeds <number>", "how many seeds to run, by default 10")
    .option("--from <number>", "the first of them, by default 1")
    .addOption(new Option("--seed <number>", "run this one alone").conflicts(["seeds", "from"]))
    .option("--steps <number>", "steps in each, by default 200")
    .option("--trace", "print every step");

  command.action(async (given: unknown) => {
    const options = validate(simulateOptions, given, "options");
    const seeds =
      options.seed === undefined
        ? Array.from({ length: options.seeds }, (_, index) => options.from + index)
        : [options.seed];
    const stop = new AbortController();
    void stopSignal().then(() => stop.abort());
    const say = (text: string) => (wantsJson(command) ? console.error(text) : console.log(text));

    const results: Outcome[] = [];
    for await (const outcome of runSeeds(seeds, options.steps, stop.signal)) {
      const { seed, faults, fingerprint } = outcome;
      const trace = options.trace ? outcome.trace : faults.length > 0 ? shortTrace(outcome) : [];
      results.push({ ...outcome, trace });
      say(
        [
          ...trace,
          `seed ${seed}: ${faults.length > 0 ? "FAILED" : "ok"} (${fingerprint})`,
          ...faults.map((fault) => `  ${fault}`),
        ].join("\n"),
      );
    }
    const failed = results.filter(({ faults }) => faults.length > 0).map(({ seed }) => seed);
    const total = (name: keyof Outcome["tally"]) => results.reduce((sum, { tally }) => sum + tally[name], 0);
    const met = `${total("crashes")} crashes, ${total("stripe_faults")} faults of Stripe's, ${total("races")} races and ${total("ledger_transactions")} ledger transactions`;
    const verdict =
      failed.length > 0
        ? `Failed: ${failed.join(", ")}. Replay one with --seed ${failed[0]} --steps ${options.steps} --trace.`
        : "The money adds up in each.";
    answer(
      command,
      { steps: options.steps, failed, results },
      `\n${results.length} of ${seeds.length} seeds of ${options.steps} steps, with ${met}.\n${verdict}`,
    );
    if (failed.length > 0 || results.length < seeds.length) process.exitCode = 1;
  });
}

/** The last lines that name what the faults name, or else simply the last. */
function shortTrace({ faults, trace }: Outcome): string[] {
  const ids = faults.join().match(/[a-z]+_\w{20,}/g) ?? [];
  const related = trace.filter((line) => ids.some((id) => line.includes(id)));
  return (related.length > 0 ? related : trace).slice(-shownLines);
}
