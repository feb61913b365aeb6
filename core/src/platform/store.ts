import type { Clock } from "./clock.ts";
import type { Settings, StoreSettings } from "./config/settings.ts";
import type { Intercept } from "./database/connection.ts";
import { openPool, type Queries } from "./database/pool.ts";
import { transactor, type Transact } from "./database/transaction.ts";
import { idSource, type NewId, type Random } from "./ids.ts";
import type { Logger } from "./logging.ts";

/** What the core takes from its surroundings. */
export interface Surroundings {
  clock: Clock;
  random: Random;
  log: Logger;
  /** For a simulation that stops the core at any statement. */
  intercept?: Intercept;
}

/** The database and its surroundings: enough for all work that does not call Stripe. */
export interface Store extends Surroundings {
  db: Queries;
  transact: Transact;
  /** Reads the whole database as of one moment. */
  snapshot: Transact;
  newId: NewId;
  /** How many transactions this process has committed. Any of them may have made a job due. */
  commitCount: () => number;
  /** How many rows this process's jobs are working on, by the name of their queue. */
  rowsUnderWay: Map<string, number>;
  /** The subjects of the leases under which this process is working. Only a hint for those who wait. */
  leasesHeld: Set<string>;
  close: () => Promise<void>;
}

export function openStore(settings: StoreSettings, { clock, random, log, intercept }: Surroundings): Store {
  const pool = openPool(settings.DATABASE_URL, settings.DATABASE_POOL_SIZE, log, intercept);
  const newId = idSource(clock, random);
  const transact = transactor({ pool, isolation: settings.TRANSACTION_ISOLATION, clock, random, newId });
  let commitCount = 0;
  return {
    clock,
    random,
    log,
    newId,
    db: pool.db,
    async transact(work) {
      const result = await transact(work);
      commitCount += 1;
      return result;
    },
    commitCount: () => commitCount,
    rowsUnderWay: new Map(),
    leasesHeld: new Set(),
    snapshot: transactor({ pool, isolation: "snapshot", clock, random, newId }),
    close: pool.close,
  };
}

/** A store with the core's settings. */
export interface ConfiguredStore extends Store {
  settings: Settings;
}
