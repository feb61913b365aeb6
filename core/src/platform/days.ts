/** Days on the business's calendar, written as `2026-03-31`. */
import { Refusal } from "@moneyspine/contract";
import type * as api from "@moneyspine/contract/api";
import type { z } from "zod";

export type PeriodQuery = z.output<typeof api.periodQuery>;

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

export function dayBefore(written: string): string {
  const [year = 0, month = 0, day = 0] = written.split("-").map(Number);
  return writtenDay(year, month, day - 1);
}

/** The first and the last day that a query names. Either may be left open. */
export function chosenDays({ period, from = period, through = period, until }: PeriodQuery) {
  const first = from && daysOf(from).first;
  const last = until ? dayBefore(daysOf(until).first) : through && daysOf(through).last;
  if (first && last) assertInOrder(first, last);
  return { first, last };
}

export function assertInOrder(first: string, last: string): void {
  if (first > last) throw Refusal.ofField("invalid_request", "from", `is after the period's last day, ${last}`);
}

/** @example dayAt(new Date("2026-03-31T22:30:00Z"), "Europe/Berlin") // "2026-04-01" */
export const dayAt = (time: Date, timeZone: string) => time.toLocaleDateString("sv-SE", { timeZone });

/** @example localTimes("Europe/Berlin")(new Date("2026-03-31T22:30:00Z")) // "2026-04-01T00:30:00.000+02:00" */
export function localTimes(timeZone: string): (time: Date) => string {
  const offsets = new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" });
  return (time) => {
    const offset = /[+-]\d\d:\d\d/.exec(offsets.format(time))?.[0].replace("+00:00", "") || "Z";
    const aheadMilliseconds = -Date.parse(`1970-01-01T00:00:00${offset}`);
    return new Date(time.getTime() + aheadMilliseconds).toISOString().replace("Z", offset);
  };
}
