import { Refusal } from "@moneyspine/contract";
import { audit } from "../../platform/audit/record.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { clearNotices } from "../../platform/notices/notice.ts";
import { markProcessed } from "./claim.ts";
import { eventView, lockEvent, readEvent, updateEvent } from "./event.ts";
import { tryProcessEvent, type Inbox } from "./process.ts";

interface Operator {
  actor: string;
  reason?: string | undefined;
}

/** Runs an event again from its first attempt. That is safe for a processed one too: effects are keyed on the object. */
export async function replayEvent(inbox: Inbox, id: string, operator: Operator) {
  await inbox.transact(async (tx) => {
    await lockEvent(tx, id);
    const fresh = { processedAt: null, outcome: null, deadLetteredAt: null, attempts: 0, lastError: null };
    await updateEvent(tx, id, { ...fresh, nextAttemptAt: tx.now });
    await clearNotices(tx, ["event_dead_lettered"], id);
    await audit(tx, { ...operator, action: "stripe_event.replayed", subjectId: id });
  });
  await tryProcessEvent(inbox, id, { readsAgain: true });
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
