import { sql, type SQL } from "drizzle-orm";

// A closed day stays in the time zone that it was closed in, so changing the setting cannot change a closed period.

export const zoneOf = (day: SQL, timeZone: string) =>
  sql`coalesce((SELECT time_zone FROM ledger_closes WHERE through >= ${day} ORDER BY through LIMIT 1), ${timeZone})`;

/** The first instant after a day. */
export const endOf = (day: SQL, timeZone: string) => sql`coalesce(
  (SELECT ends_at FROM ledger_closes WHERE through = ${day}),
  (${day} + 1)::timestamp AT TIME ZONE ${zoneOf(day, timeZone)})`;

/** The day in the books of an instant. */
export const dayOf = (time: SQL, timeZone: string) => sql`greatest(
  (SELECT through + 1 FROM ledger_closes WHERE ends_at <= ${time} ORDER BY through DESC LIMIT 1),
  (${time} AT TIME ZONE coalesce((SELECT time_zone FROM ledger_closes WHERE ends_at > ${time} ORDER BY through LIMIT 1), ${timeZone}))::date)`;

/** The last instant that the ledger can tell from this one. */
export const justBefore = (time: Date) => new Date(time.getTime() - 1);
