import type { accountClasses, AccountType, OwnedAccountType } from "@moneyspine/contract";

/** An account in whichever currency is posted to it. */
export type Account =
  | { type: Exclude<AccountType, OwnedAccountType>; ownerId: null }
  | { type: OwnedAccountType; ownerId: string };

const platform = (type: Exclude<AccountType, OwnedAccountType>): Account => ({ type, ownerId: null });
const owned =
  (type: OwnedAccountType) =>
  (ownerId: string): Account => ({ type, ownerId });

export const accounts = {
  stripeBalance: platform("stripe_balance"),
  stripeClearing: platform("stripe_clearing"),
  bank: platform("bank"),
  customerDebt: owned("customer_debt"),
  customerWallet: owned("customer_wallet"),
  sellerPayable: owned("seller_payable"),
  taxPayable: platform("tax_payable"),
  refundsPayable: platform("refunds_payable"),
  unappliedPayments: platform("unapplied_payments"),
  stripeCustomerCredit: platform("stripe_customer_credit"),
  giftsPayable: platform("gifts_payable"),
  sales: platform("sales"),
  commission: platform("commission"),
  expiredCredit: platform("expired_credit"),
  stripeFees: platform("stripe_fees"),
  promotions: platform("promotions"),
  disputeLosses: platform("dispute_losses"),
  adjustments: platform("adjustments"),
  openingBalance: platform("opening_balance"),
  fx: platform("fx"),
  unmatchedTransfers: platform("unmatched_transfers"),
  deferredRevenue: platform("deferred_revenue"),
};

export const accountClass: Record<AccountType, (typeof accountClasses)[number]> = {
  stripe_balance: "asset",
  stripe_clearing: "asset",
  bank: "asset",
  customer_debt: "asset",
  customer_wallet: "liability",
  seller_payable: "liability",
  tax_payable: "liability",
  refunds_payable: "liability",
  unapplied_payments: "liability",
  gifts_payable: "liability",
  stripe_customer_credit: "liability",
  sales: "income",
  commission: "income",
  expired_credit: "income",
  stripe_fees: "cost",
  promotions: "cost",
  dispute_losses: "cost",
  adjustments: "cost",
  opening_balance: "other",
  fx: "other",
  suspense: "other",
  stripe_reserve: "asset",
  unmatched_transfers: "cost",
  deferred_revenue: "liability",
  tax_paid: "liability",
  accruals: "liability",
};
