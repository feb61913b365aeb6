import { Refusal } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import type { SQL } from "drizzle-orm";
import { readInvoicing } from "../orders/invoicing.ts";
import { atomicRoute, route, type Call, type Route } from "../platform/http/route.ts";
import type { ConfiguredStore } from "../platform/store.ts";
import { issueDue } from "./jobs.ts";
import { invoicePdf } from "./pdf/render.ts";
import { listInvoices, ofBuyer, ofSeller, readInvoice } from "./read.ts";
import { setInvoicing } from "./terms.ts";
import { invoiceXml } from "./xml.ts";

type Caller = Pick<Call, "holder" | "seller">;

export function invoiceRoutes(store: ConfiguredStore): Route[] {
  const { db } = store;
  const timeZone = store.settings.BUSINESS_TIME_ZONE;

  function visibleTo({ holder, seller }: Caller): SQL | undefined {
    if (holder) return ofBuyer(db, holder);
    return seller === undefined ? undefined : ofSeller(db, seller);
  }
  const read = (call: Caller & { params: { id: string } }) => readInvoice(db, call.params.id, visibleTo(call));

  return [
    atomicRoute(api.setInvoicing, (tx, { body, caller }) => setInvoicing(tx, body, caller)),
    route(api.getInvoicing, async () => {
      const terms = await readInvoicing(db);
      if (!terms) throw new Refusal("not_found", "Invoicing is off: the platform's legal details have not been set.");
      return terms;
    }),
    route(api.issueInvoices, async () => {
      const { issuedCount, waitingFor } = await issueDue(store, timeZone);
      return { issued_count: issuedCount, waiting_for: waitingFor };
    }),
    ...[api.listInvoices, api.buyerListInvoices, api.sellerListInvoices].map((endpoint) =>
      route(endpoint, (call) => listInvoices(store, call.query, visibleTo(call))),
    ),
    ...[api.getInvoice, api.buyerGetInvoice, api.sellerGetInvoice].map((endpoint) => route(endpoint, read)),
    ...[api.getInvoicePdf, api.buyerGetInvoicePdf, api.sellerGetInvoicePdf].map((endpoint) =>
      route(endpoint, (call) => read(call).then(invoicePdf)),
    ),
    ...[api.getInvoiceXml, api.buyerGetInvoiceXml, api.sellerGetInvoiceXml].map((endpoint) =>
      route(endpoint, (call) => read(call).then(invoiceXml)),
    ),
  ];
}
