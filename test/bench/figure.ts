import type { Baseline } from "./baselines.ts";
import { median, rounds, upTo, type Timing } from "./measure.ts";
import { openRig, type Cluster, type Rig } from "./rig.ts";

/** Rates are per second. `target` is the least ratio that is good enough. */
export type Result = Record<"value" | "baseline" | "ratio" | "target", number> & Record<string, number>;

/** A work that is ready to be timed. */
interface Trial {
  /** Sets up, times the work, and proves that it was done. */
  round(): Promise<Timing>;
  /** Further figures, once the rounds are over. */
  more?(): Promise<Record<string, number>>;
  close?(): Promise<void>;
}

/** A work that is held against pgbench, or against a fixed rate. */
export interface Figure {
  baseline: Baseline | number;
  target: number;
  open: (rig: Rig) => Promise<Trial>;
}

/** Until V8 has compiled the hot code, and each connection has its plans. */
const warmUpRounds = 3;

/** The baseline and the work take turns, so that both meet the same machine. */
export async function measureFigure(
  cluster: Cluster,
  name: string,
  { baseline, target, open }: Figure,
  runBaseline: (baseline: Baseline) => Promise<number>,
): Promise<Result> {
  await using rig = await openRig(cluster, name);
  const trial = await open(rig);
  try {
    for (const _ of upTo(warmUpRounds)) await trial.round();
    const [baselines, timings]: [number[], Timing[]] = [[], []];
    for (const _ of upTo(rounds)) {
      baselines.push(typeof baseline === "number" ? baseline : await runBaseline(baseline));
      timings.push(await trial.round());
    }
    const middle = (key: keyof Timing) => median(timings.map((timing) => timing[key]));
    return {
      value: middle("perSecond"),
      baseline: median(baselines),
      ratio: middle("perSecond") / median(baselines),
      target,
      p50_ms: middle("p50Milliseconds"),
      p99_ms: middle("p99Milliseconds"),
      ...(await trial.more?.()),
    };
  } finally {
    await trial.close?.();
  }
}
