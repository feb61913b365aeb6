import * as api from "@moneyspine/contract/api";
import type { Payments } from "../../payments/context.ts";
import { findCustomer } from "../../platform/customers/customer.ts";
import { atomicCustomerRoute, customerRoute } from "../../platform/customers/paired-routes.ts";
import type { Route } from "../../platform/http/route.ts";
import { buyCart, cartView, discardCart, latestCart, saveCart } from "./cart.ts";

export const cartRoutes = (payments: Payments): Route[] => [
  ...atomicCustomerRoute([api.saveCart, api.buyerSaveCart], (tx, customer, { body, holder }) =>
    saveCart(payments, tx, customer, body, holder !== undefined),
  ),
  ...customerRoute([api.getCart, api.buyerGetCart], async ({ externalId }) =>
    cartView(await latestCart(payments.db, (await findCustomer(payments.db, externalId))?.id)),
  ),
  ...atomicCustomerRoute([api.buyCart, api.buyerBuyCart], async (tx, customer, { body }) =>
    cartView(await buyCart(payments, tx, customer, await latestCart(tx, customer.id), body.total_minor)),
  ),
  ...atomicCustomerRoute([api.discardCart, api.buyerDiscardCart], async (tx, customer) =>
    cartView(await discardCart(tx, await latestCart(tx, customer.id))),
  ),
];
