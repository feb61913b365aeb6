import { z } from "zod";
import { listParams, page, pageOf, pageParams } from "../api/paging.ts";
import { text } from "../api/params.ts";
import { retrieveRoute, route } from "../api/route.ts";
import { get, where } from "../world/world.ts";
import { invoicesOf } from "./find.ts";

const statuses = z.enum(["draft", "open", "paid", "uncollectible", "void"]);

export const invoiceRoutes = [
  retrieveRoute("invoice"),
  route({
    method: "GET",
    path: "/v1/invoices",
    params: listParams.extend({ customer: text(), status: statuses, subscription: text() }).partial(),
    returns: { listOf: "invoice" },
    run: (world, { customer, status, subscription, ...paging }) =>
      pageOf(world, "invoice", paging, {
        among: subscription ? invoicesOf(world, get(world, "subscription", subscription, "subscription")) : undefined,
        having: { customer },
        matches: (invoice) => !status || invoice.status === status,
      }),
  }),
  route({
    method: "GET",
    path: "/v1/invoices/:id/lines",
    params: pageParams,
    returns: { listOf: "line_item" },
    run: (world, paging, id) =>
      page(`/v1/invoices/${id}/lines`, where(world, "line_item", "invoice", get(world, "invoice", id).id), paging),
  }),
];
