import { withOrderLease } from "../payments/attempts/attempt.ts";
import type { Payments } from "../payments/context.ts";
import { ProviderOutage } from "../platform/failures.ts";
import { grantRefund, refundUnderKey, type GrantRequest } from "./grant.ts";
import { paymentToRefund } from "./prepare.ts";
import { readRefund, type Refund } from "./refund.ts";
import { sendRefund } from "./send.ts";
import { syncPayment } from "./sync.ts";

/** The one path of every refund that we decide on. Once granted it is certain: if the call is cut off, the job ends it. */
export function requestRefund(payments: Payments, orderId: string, request: GrantRequest): Promise<Refund> {
  const { db, log } = payments;
  return withOrderLease(payments, orderId, async (underLease) => {
    // A refund or a dispute that we have not heard of yet changes what is left.
    const payment = await paymentToRefund(db, orderId, request);
    if (payment && !(await refundUnderKey(db, orderId, request))) await syncPayment(payments, underLease, payment);

    const { id } = await underLease((tx, order) => grantRefund(payments, tx, order, request));
    await sendRefund(payments, underLease, id).catch((error: unknown) => {
      if (!(error instanceof ProviderOutage)) throw error;
      log.warn({ error, subject_id: id }, "the refund was left to the job");
    });
    return readRefund(db, id);
  });
}
