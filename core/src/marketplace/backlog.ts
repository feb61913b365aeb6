import { sellerEarnings, sellerPayoutAccounts, transfers } from "@moneyspine/db";
import { eq } from "drizzle-orm";
import { dueBy, type Backlog } from "../platform/jobs/backlog.ts";

export const marketplaceBacklog: Backlog = (now) => ({
  finish_transfers: dueBy(now, transfers.createdAt, eq(transfers.state, "requested")),
  check_earnings: dueBy(now, sellerEarnings.checkAt),
  poll_accounts: dueBy(now, sellerPayoutAccounts.pollAt),
});
