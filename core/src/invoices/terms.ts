import { Refusal } from "@moneyspine/contract";
import type { Invoicing } from "@moneyspine/contract/api";
import { invoicing } from "@moneyspine/db";
import { audit } from "../platform/audit/record.ts";
import type { Tx } from "../platform/database/transaction.ts";
import { withCheckedVatId } from "../platform/vat-id.ts";
import { canIssue } from "./document.ts";

export async function setInvoicing(tx: Tx, given: Invoicing, actor: string): Promise<Invoicing> {
  const details = await withCheckedVatId(given.legal_details, "legal_details");
  if (given.commission_tax_percent !== undefined && details.vat_id === undefined)
    throw Refusal.ofField("invalid_vat_id", "legal_details.vat_id", "is needed to charge VAT on commission");
  if (!canIssue(details)) throw Refusal.ofField("invalid_request", "legal_details.vat_id", "or tax_number is needed");

  const set = { terms: { ...given, legal_details: details } };
  await tx.insert(invoicing).values(set).onConflictDoUpdate({ target: invoicing.onlyRow, set });
  await audit(tx, { actor, action: "invoicing.configured", subjectId: "invoicing" });
  return set.terms;
}
