import { Refusal } from "@moneyspine/contract";
import { audit } from "../../platform/audit/record.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { clearNotices } from "../../platform/notices/notice.ts";
import { deadLetter, isFinished, markProcessed } from "./claim.ts";
import { eventView, lockEvent, readEvent, updateEvent } from "./event.ts";
import { tryProcessEvent, type Inbox } from "./process.ts";

interface Operator {
  actor: string;
  reason?: string | undefined;
}

/**
 * Runs an event again from its first attempt. That is safe for a processed one too: effects are keyed on the object.
 * A dead letter that fails again is a dead letter at once, so that it stays where an operator looks.
 */
export async function replayEvent(inbox: Inbox, id: string, operator: Operator) {
  const { deadLetteredAt } = await inbox.transact(async (tx) => {
    const before = await lockEvent(tx, id);
    const fresh = { processedAt: null, outcome: null, deadLetteredAt: null, attempts: 0, lastError: null };
    await updateEvent(tx, id, { ...fresh, nextAttemptAt: tx.now });
    await clearNotices(tx, ["event_dead_lettered"], id);
    await audit(tx, { ...operator, action: "stripe_event.replayed", subjectId: id });
    return before;
  });
  if (!(await tryProcessEvent(inbox, id, { readsAgain: true })) && deadLetteredAt) {
    await inbox.transact(async (tx) => {
      const failed = await lockEvent(tx, id);
      if (!isFinished(failed) && failed.claimToken === null) await deadLetter(tx, failed);
    });
  }
  return eventView(await readEvent(inbox.db, id));
}

/** Marks an event processed with no effect. A core that is working on it loses its claim and commits nothing. */
export async function ignoreEvent(tx: Tx, id: string, operator: Operator) {
  const event = await lockEvent(tx, id);
  if (event.outcome === "ignored") return eventView(event);
  if (event.processedAt)
    throw new Refusal("event_already_processed", `${id} is already processed, as ${event.outcome}.`);
  await audit(tx, { ...operator, action: "stripe_event.ignored", subjectId: id });
  await markProcessed(tx, event, "ignored");
  return eventView(await readEvent(tx, id));
}
