import { toDecimal, type Money } from "@moneyspine/money";
import { stringify } from "csv-stringify/sync";
import { localTimes } from "../platform/days.ts";

export type Cell = string | number | Date | Money | null;

/**
 * Rows as CSV. Text that a spreadsheet would run as a formula is escaped. An amount is written in major units and left
 * alone, so that a negative one stays a number. A time is ISO 8601, with the offset of the time zone.
 */
export function toCsv(rows: readonly (readonly Cell[])[], timeZone = "UTC"): string {
  return stringify([...rows], {
    escape_formulas: true,
    record_delimiter: "windows",
    quoted_match: /[\r\n]/,
    cast: {
      date: localTimes(timeZone),
      object: (amount: object) => ({ value: toDecimal(amount as Money), escape_formulas: false }),
    },
  });
}
