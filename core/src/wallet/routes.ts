import { Refusal } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { customerOf } from "../platform/auth/buyer-tokens.ts";
import { ensureCustomer } from "../platform/customers/customer.ts";
import { atomicRoute, route, type Route } from "../platform/http/route.ts";
import type { Store } from "../platform/store.ts";
import { adjustWallet, loadOpeningBalances } from "./adjust.ts";
import { readCredits } from "./credits.ts";
import { readDebts } from "./debt.ts";
import { listWalletEntries, listWallets, walletView } from "./view.ts";

export function walletRoutes({ db, clock }: Store): Route[] {
  return [
    route(api.listWallets, ({ params }) => listWallets(db, params.external_id, clock.now())),
    route(api.listWalletEntries, ({ params, query }) => listWalletEntries(db, params.external_id, query)),
    route(api.buyerListWallets, ({ holder }) => listWallets(db, customerOf(holder), clock.now())),
    route(api.buyerListWalletEntries, ({ holder, query }) => listWalletEntries(db, customerOf(holder), query)),

    atomicRoute(api.adjustWallet, async (tx, { params, body, caller, idempotencyKey: key }) => {
      if (key === undefined) throw Refusal.ofField("invalid_request", "Idempotency-Key", "is required");
      const { currency, origin, reason, takes_back: takesBack } = body;
      const { id: customerId } = await ensureCustomer(tx, params.external_id);
      const terms = { amountMinor: body.amount_minor, origin, expiresAt: body.expires_at ?? null, takesBack };
      const { id } = await adjustWallet(
        tx,
        { customerId, currency },
        { type: "wallet_adjustment", key, ...terms, actor: `${caller}:${body.actor}`, reason },
      );
      return {
        id,
        wallet: walletView(currency, await readCredits(tx, customerId), await readDebts(tx, customerId), tx.now),
      };
    }),
    atomicRoute(api.loadOpeningBalances, (tx, { body, caller }) => loadOpeningBalances(tx, body.balances, caller)),
  ];
}
