import type { Money } from "@moneyspine/money";
import type Stripe from "stripe";
import { toStripe } from "./amounts.ts";
import { call, listAll } from "./call.ts";
import { claimedRow, metadataFor } from "./metadata.ts";
import type { Runtime } from "./runtime.ts";
import type { Write } from "./write.ts";

interface Request {
  rowId: string;
  chargeId: string;
  amount: Money;
  /** For a reversal: its transfer, and the refund that it follows. */
  reversal: { transferId: string; refundId: string } | undefined;
}

/** Refunds another integration's charge, or reverses one of its transfers. It gives the id of what it made. */
export function importedRefundWrite(
  runtime: Runtime,
  { rowId, chargeId, amount, reversal }: Request,
): Write<{ id: string }> {
  const params = {
    amount: toStripe(amount).amount,
    metadata: metadataFor(runtime, { importedRefund: rowId, followsRefund: reversal?.refundId }),
  };
  type Made = Stripe.Refund | Stripe.TransferReversal;
  return {
    send: (idempotencyKey) =>
      call<Made>(runtime, ({ v1 }) =>
        reversal
          ? v1.transfers.createReversal(reversal.transferId, params, { idempotencyKey })
          : v1.refunds.create({ ...params, charge: chargeId }, { idempotencyKey }),
      ),
    async find() {
      const all = await listAll<Made>(runtime, ({ v1 }, paging) =>
        reversal
          ? v1.transfers.listReversals(reversal.transferId, paging)
          : v1.refunds.list({ charge: chargeId, ...paging }),
      );
      return all.find((made) => claimedRow(runtime, made, "importedRefund") === rowId);
    },
  };
}
