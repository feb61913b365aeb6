import * as api from "@moneyspine/contract/api";
import { atomicRoute, route, type Route } from "../../platform/http/route.ts";
import { sha256 } from "../../platform/json.ts";
import { enableWrites } from "../../stripe/read-only.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import { chargeLeak } from "./leaks.ts";
import { refundImportedSale } from "./refund.ts";
import { importSummary, listSales, readLeak, saleView } from "./views.ts";

export function importRoutes(runtime: Runtime): Route[] {
  const { db, snapshot } = runtime;
  return [
    route(api.getImport, () => snapshot(importSummary)),

    atomicRoute(api.enableWrites, async (tx, { body, caller }) => {
      await enableWrites(tx, { ...body, actor: caller });
      return { read_only: false };
    }),

    route(api.listImportedSales, ({ query }) => listSales(runtime, query)),

    route(api.getImportedSale, ({ params }) => snapshot((tx) => saleView(tx, params.id))),

    route(api.refundImportedSale, async ({ params, body, caller, idempotencyKey }) => {
      const key = idempotencyKey && sha256(`${caller} ${idempotencyKey}`);
      await refundImportedSale(runtime, params.id, {
        amountMinor: body.amount_minor,
        reason: body.reason,
        actor: caller,
        idempotencyKey: key,
      });
      return saleView(db, params.id);
    }),

    atomicRoute(api.chargeLeak, async (tx, { params, body, caller }) => {
      await chargeLeak(tx, params.id, body.seller, { actor: caller, reason: body.reason });
      return readLeak(tx, params.id);
    }),
  ];
}
