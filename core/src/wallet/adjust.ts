import { Refusal, type CreditOrigin } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { walletAdjustments } from "@moneyspine/db";
import { money } from "@moneyspine/money";
import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { accounts } from "../ledger/accounts/chart.ts";
import { signedLeg } from "../ledger/posting/legs.ts";
import { audit, moneyOut } from "../platform/audit/record.ts";
import { ensureCustomer, lockCustomer } from "../platform/customers/customer.ts";
import type { Tx } from "../platform/database/transaction.ts";
import { fingerprint } from "../platform/json.ts";
import { addCredit, type Wallet } from "./credits.ts";
import { postAndCollect } from "./debt.ts";
import { adjustmentThatGave } from "./given.ts";
import { debitCredit } from "./take.ts";

interface Adjustment {
  type: "wallet_adjustment" | "opening_balance";
  key: string;
  amountMinor: bigint;
  origin: CreditOrigin;
  expiresAt: Date | null;
  /** The earlier adjustment whose credit alone is taken. */
  takesBack?: string | undefined;
  actor: string;
  reason: string;
}

/** Gives credit or takes it, once for each key. */
export async function adjustWallet(
  tx: Tx,
  wallet: Wallet,
  adjustment: Adjustment,
): Promise<{ id: string; isNew: boolean }> {
  const { type, key, amountMinor, origin, expiresAt, takesBack, actor, reason } = adjustment;
  lockCustomer(tx, wallet.customerId);

  const idempotencyKey = `${type}:${key}`;
  const requestHash = fingerprint([
    wallet.currency,
    amountMinor,
    origin,
    expiresAt?.getTime(),
    ...(takesBack ? [takesBack] : []),
  ]);
  const [earlier] = await tx
    .select()
    .from(walletAdjustments)
    .where(
      and(eq(walletAdjustments.customerId, wallet.customerId), eq(walletAdjustments.idempotencyKey, idempotencyKey)),
    );
  if (earlier && earlier.requestHash !== requestHash) throw new Refusal("idempotency_key_reused");
  if (earlier) return { id: earlier.id, isNew: false };
  if (expiresAt && (expiresAt <= tx.now || amountMinor < 0n)) {
    throw Refusal.ofField(
      "invalid_request",
      "expires_at",
      "must be in the future, and is only for credit that is given",
    );
  }
  if (takesBack) await assertCanTakeBack(tx, wallet, takesBack, amountMinor);

  const id = tx.newId("adj");
  await tx
    .insert(walletAdjustments)
    .values({ id, ...wallet, idempotencyKey, requestHash, amountMinor, actor, reason, createdAt: tx.now });
  const isOpening = type === "opening_balance";
  await postAndCollect(tx, { type, reference: { type: "wallet", id }, effectiveAt: tx.now }, [
    amountMinor > 0n
      ? await addCredit(tx, wallet, [{ amountMinor, origin, expiresAt, sourceId: id }])
      : await debitCredit(tx, wallet, { amountMinor: -amountMinor, origin, adjustmentId: takesBack }),
    signedLeg(isOpening ? accounts.openingBalance : accounts.adjustments, money(amountMinor, wallet.currency)),
  ]);
  await audit(tx, {
    actor,
    action: isOpening ? "wallet.opened" : "wallet.adjusted",
    subjectId: id,
    reason,
    money: moneyOut(money(amountMinor, wallet.currency)),
  });
  return { id, isNew: true };
}

async function assertCanTakeBack(tx: Tx, wallet: Wallet, adjustmentId: string, amountMinor: bigint): Promise<void> {
  if (amountMinor > 0n) throw Refusal.ofField("invalid_request", "takes_back", "needs a negative amount_minor");
  const { customerId, currency } = await adjustmentThatGave(tx, adjustmentId);
  if (customerId !== wallet.customerId || currency !== wallet.currency)
    throw Refusal.ofField(
      "invalid_request",
      "takes_back",
      "gave its credit to another customer or in another currency",
    );
}

type OpeningBalance = z.output<typeof api.loadOpeningBalances.body>["balances"][number];

/** A balance is known by its customer, currency, origin and expiry, so that a load can be run again. */
export async function loadOpeningBalances(tx: Tx, balances: readonly OpeningBalance[], actor: string) {
  const keyOf = ({ currency, origin, expires_at: expiresAt }: OpeningBalance) =>
    `${currency}:${origin}:${expiresAt?.toISOString() ?? "lasting"}`;
  const seen = new Set<string>();
  let loaded = 0;
  for (const [index, balance] of balances.entries()) {
    const field = `balances.${index}`;
    const identity = `${keyOf(balance)}:${balance.customer}`;
    if (seen.has(identity))
      throw Refusal.ofField("invalid_request", field, "repeats an earlier balance; give their sum once");
    seen.add(identity);

    const wallet = { customerId: (await ensureCustomer(tx, balance.customer)).id, currency: balance.currency };
    const terms = { amountMinor: balance.amount_minor, origin: balance.origin, expiresAt: balance.expires_at ?? null };
    const { isNew } = await adjustWallet(tx, wallet, {
      type: "opening_balance",
      key: keyOf(balance),
      ...terms,
      actor,
      reason: "Opening balance",
    }).catch((error: unknown) => {
      if (!(error instanceof Refusal)) throw error;
      throw error.code === "idempotency_key_reused"
        ? Refusal.ofField(error.code, `${field}.amount_minor`, "differs from the balance that was loaded before")
        : Refusal.ofField(error.code, `${field}.expires_at`, "must be in the future");
    });
    if (isNew) loaded += 1;
  }
  return { loaded, skipped: balances.length - loaded };
}
