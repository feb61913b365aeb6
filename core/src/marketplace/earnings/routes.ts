import * as api from "@moneyspine/contract/api";
import { money } from "@moneyspine/money";
import type { Tx } from "../../platform/database/transaction.ts";
import { atomicRoute, type Route } from "../../platform/http/route.ts";
import { sellerAt } from "../sellers/seller.ts";
import { adjustSellerBalance, loadSellerBalance, recordOutsidePayout, writeOffSellerDebt } from "./adjust.ts";
import { sellerBalances } from "./balances.ts";

export function adjustmentRoutes(): Route[] {
  /** Each answers with the seller's balances afterwards. */
  async function change(tx: Tx, params: { external_id: string }, act: (sellerId: string) => Promise<unknown>) {
    const { id } = await sellerAt(tx, params);
    await act(id);
    return { data: await sellerBalances(tx, id, tx.now) };
  }
  const amountOf = (body: { amount_minor: bigint; currency: string }) => money(body.amount_minor, body.currency);

  return [
    atomicRoute(api.loadSellerBalance, (tx, { params, body, caller }) =>
      change(tx, params, (id) => loadSellerBalance(tx, id, amountOf(body), caller)),
    ),
    atomicRoute(api.adjustSellerBalance, (tx, { params, body, caller }) =>
      change(tx, params, (id) =>
        adjustSellerBalance(
          tx,
          id,
          amountOf(body),
          { type: body.account, ownerId: null },
          { actor: caller, reason: body.reason },
        ),
      ),
    ),
    atomicRoute(api.recordOutsidePayout, (tx, { params, body, caller }) =>
      change(tx, params, (id) =>
        recordOutsidePayout(tx, id, amountOf(body), body.order_id, { actor: caller, reason: body.reason }),
      ),
    ),
    atomicRoute(api.writeOffSellerDebt, (tx, { params, body, caller }) =>
      change(tx, params, (id) =>
        writeOffSellerDebt(tx, id, body.currency, body.amount_minor, { actor: caller, reason: body.reason }),
      ),
    ),
  ];
}
