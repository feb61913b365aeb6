import { EventEmitter, once } from "node:events";
import { setTimeout } from "node:timers/promises";
import pg from "pg";
import type { Dice } from "./dice.ts";
import type { Gate } from "./machine.ts";
import type { World } from "./world.ts";

interface Runner {
  /** Set while it waits for its turn. */
  resume?: (() => void) | undefined;
  /** The backend of the statement that it has sent. */
  pid?: number | undefined;
  isBlocked: boolean;
  isDone: boolean;
  stopped: EventEmitter;
}

const switchChance = 0.2;

/** Long enough for a lease to lapse under a core that has stalled. */
const stallMilliseconds = 90_000;

/**
 * Runs works on real connections at once, one statement or call at a time, in an order that the dice choose. A
 * statement that waits for the other's lock gives up its turn, so the same dice give the same interleaving.
 */
export async function race({ sql, time }: World, dice: Dice, works: ((gate: Gate) => Promise<void>)[]): Promise<void> {
  const runners: Runner[] = [];
  const endings = works.map((work) => {
    const runner: Runner = { isBlocked: false, isDone: false, stopped: new EventEmitter() };
    runners.push(runner);
    return awaitTurn(runner)
      .then(() => work(gateOf(runner)))
      .finally(() => {
        runner.isDone = true;
        runner.stopped.emit("stop");
      });
  });
  const ended = Promise.allSettled(endings);

  async function untilStopped(runner: Runner): Promise<void> {
    while (!runner.resume && !runner.isDone) {
      await Promise.race([once(runner.stopped, "stop"), setTimeout(2)]);
      runner.stopped.removeAllListeners();
      if (runner.pid === undefined) continue;
      if ((await sql("SELECT WHERE pg_blocking_pids($1) <> '{}'", [runner.pid])).length > 0)
        return void (runner.isBlocked = true);
    }
  }

  for (let current = dice.pick(runners); runners.some(({ isDone }) => !isDone);) {
    const ready = runners.filter(({ resume }) => resume);
    if (ready.length === 0) {
      // A deadlock. PostgreSQL would choose its victim by a timer, which no seed controls.
      await sql("SELECT pg_cancel_backend($1)", [current.pid]);
      if (!current.resume) await once(current.stopped, "stop");
      continue;
    }
    if (!current.resume || dice.chance(switchChance)) current = dice.pick(ready);
    if (dice.chance(0.005)) time.milliseconds += stallMilliseconds;
    const { resume } = current;
    current.resume = undefined;
    resume?.();
    await untilStopped(current);
    for (const other of runners) if (other !== current) await untilStopped(other);
  }
  for (const ending of await ended) if (ending.status === "rejected") throw ending.reason;
}

function awaitTurn(runner: Runner): Promise<void> {
  return new Promise((resolve) => {
    runner.resume = resolve;
    runner.stopped.emit("stop");
  });
}

/** A runner has one turn, so statements that it sends side by side take that turn one after another. */
function gateOf(runner: Runner): Gate {
  let previous: Promise<unknown> = Promise.resolve();
  return (run, pid) => {
    const result = previous.then(() => takeTurn(runner, run, pid));
    previous = result.catch(() => {});
    return result;
  };
}

async function takeTurn<T>(runner: Runner, run: () => Promise<T>, pid: number | undefined): Promise<T> {
  await awaitTurn(runner);
  runner.pid = pid;
  try {
    return await run();
  } catch (error) {
    throw error instanceof pg.DatabaseError && error.code === "57014" ? Object.assign(error, { code: "40P01" }) : error;
  } finally {
    runner.pid = undefined;
    // Its lock came free during the other's turn.
    if (runner.isBlocked) await awaitTurn(Object.assign(runner, { isBlocked: false }));
  }
}
