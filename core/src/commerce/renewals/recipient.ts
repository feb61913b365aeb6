import { orders, planGrants } from "@moneyspine/db";
import { desc, eq } from "drizzle-orm";
import { activeInvoicing } from "../../orders/invoicing.ts";
import type { Customer } from "../../platform/customers/customer.ts";
import type { Queries } from "../../platform/database/pool.ts";
import { isVatId } from "../../platform/vat-id.ts";

/** Whom a renewal's invoice is made out to, if the customer has no saved details: whoever the last order named. */
export async function lastRecipient(db: Queries, customer: Customer, subscriptionId: string) {
  if (customer.billingDetails || !(await activeInvoicing(db))) return {};
  const [last] = await db
    .select({
      name: orders.buyerName,
      address: orders.buyerAddress,
      country: orders.buyerCountry,
      vatId: orders.buyerVatId,
    })
    .from(planGrants)
    .innerJoin(orders, eq(orders.id, planGrants.sourceId))
    .where(eq(planGrants.subscriptionId, subscriptionId))
    .orderBy(desc(planGrants.sequence))
    .limit(1);
  if (!last) return {};
  const { name, address, country, vatId } = last;
  // An id from before invoicing was never checked, and a bad one must not end the subscription.
  const isValid = vatId !== null && (await isVatId(vatId, address?.country ?? country ?? undefined));
  return { name: name ?? undefined, address: address ?? undefined, vat_id: isValid ? vatId : undefined };
}
