import type { Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { resolvePeriod } from "../../ledger/periods/period.ts";
import type { BooksSettings } from "../../platform/config/books-settings.ts";
import type { PeriodQuery } from "../../platform/days.ts";
import { Outage } from "../../platform/failures.ts";
import type { Store } from "../../platform/store.ts";
import { csvJournal } from "./csv.ts";
import { hledgerJournal } from "./hledger.ts";

export const journalFormats = { csv: csvJournal, hledger: hledgerJournal };

/** Writes a period's journal from one snapshot, no faster than the destination takes it, and leaves that open. */
export function exportJournal(
  { snapshot }: Store,
  settings: BooksSettings,
  { format, ...query }: PeriodQuery & { format: keyof typeof journalFormats },
  destination: Writable,
): Promise<void> {
  let hasStarted = false;
  return snapshot(async (tx) => {
    // A standby can cancel a snapshot, which is then run again. That would write the journal's start twice.
    if (hasStarted) throw new Outage("The database cancelled the export, so its output is incomplete");
    const period = await resolvePeriod(tx, query, settings.BUSINESS_TIME_ZONE, tx.now);
    hasStarted = true;
    await pipeline(journalFormats[format](tx, period, settings.ACCOUNT_CODES), destination, { end: false });
  });
}
