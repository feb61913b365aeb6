import { sql, type SQLWrapper } from "drizzle-orm";

/** A sum of amounts, zero over no rows. It arrives as a decimal string, so it is exact past 2^53 and past 2^63. */
export const sumMinor = (amountMinor: SQLWrapper) => sql`coalesce(sum(${amountMinor}), 0)`.mapWith(BigInt);
