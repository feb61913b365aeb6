import pg from "pg";
import type { Clock } from "./clock.ts";
import type { Settings, StoreSettings } from "./config/settings.ts";
import { openPool, poolQueries, type Queries } from "./database/pool.ts";
import { transactor, type Transact } from "./database/transaction.ts";
import { idSource, type NewId, type Random } from "./ids.ts";
import type { Logger } from "./logging.ts";

/** What the core takes from its surroundings. */
export interface Surroundings {
  clock: Clock;
  random: Random;
  log: Logger;
  /** Stands between the core and the driver, for a simulation that stops it at any statement. */
  Client?: typeof pg.Client;
}

/** The database and its surroundings: enough for all work that does not call Stripe. */
export interface Store extends Surroundings {
  db: Queries;
  transact: Transact;
  /** Reads the whole database as of one moment. */
  snapshot: Transact;
  newId: NewId;
  close: () => Promise<void>;
}

export function openStore(settings: StoreSettings, { clock, random, log, Client }: Surroundings): Store {
  const pool = openPool(settings.DATABASE_URL, settings.DATABASE_POOL_SIZE, log, Client);
  const newId = idSource(clock, random);
  return {
    clock,
    random,
    log,
    newId,
    db: poolQueries(pool),
    transact: transactor({ pool, isolation: settings.TRANSACTION_ISOLATION, clock, random, newId }),
    snapshot: transactor({ pool, isolation: "snapshot", clock, random, newId }),
    close: () => pool.end(),
  };
}

/** A store with the core's settings. */
export interface ConfiguredStore extends Store {
  settings: Settings;
}
