import { sql, type SQL } from "drizzle-orm";

// A closed day stays in the time zone that it was closed in, so changing the setting cannot change a closed period.

const writtenDay = (year: number, month: number, day: number) =>
  new Date(Date.UTC(year, month - 1, day)).toISOString().slice(0, "2026-01-01".length);

/** @example daysOf("2026-Q1") // { first: "2026-01-01", last: "2026-03-31" } */
export function daysOf(span: string): { first: string; last: string } {
  const [year = "", part, day] = span.split("-");
  if (day !== undefined) return { first: span, last: span };
  const months = part === undefined ? 12 : part.startsWith("Q") ? 3 : 1;
  const lastMonth = months * Number(part?.replace("Q", "") ?? 1);
  return {
    first: writtenDay(Number(year), lastMonth - months + 1, 1),
    last: writtenDay(Number(year), lastMonth + 1, 0),
  };
}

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

/** @example dayAt(new Date("2026-03-31T22:30:00Z"), "Europe/Berlin") // "2026-04-01" */
export const dayAt = (time: Date, timeZone: string) => time.toLocaleDateString("sv-SE", { timeZone });

/** The last instant that the ledger can tell from this one. */
export const justBefore = (time: Date) => new Date(time.getTime() - 1);
