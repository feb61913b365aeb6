import { sellerEarnings, sellerPayoutAccounts, sellers, transfers } from "@moneyspine/db";
import { eq } from "drizzle-orm";
import { dueBy, type Backlog } from "../platform/jobs/backlog.ts";

export const marketplaceBacklog: Backlog = (now) => ({
  finish_transfers: dueBy(now, transfers.createdAt, eq(transfers.state, "requested")),
  check_earnings: dueBy(now, sellerEarnings.checkAt),
  pay_due_sellers: dueBy(now, sellers.payoutRetryAt),
  poll_accounts: dueBy(now, sellerPayoutAccounts.pollAt),
});
