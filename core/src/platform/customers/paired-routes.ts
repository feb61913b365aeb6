import { partyParams, type Endpoint } from "@moneyspine/contract/api";
import { z } from "zod";
import { customerOf } from "../auth/buyer-tokens.ts";
import type { Tx } from "../database/transaction.ts";
import { atomicRoute, route, type Call, type Route } from "../http/route.ts";
import { ensureCustomer, lockCustomer, type Customer } from "./customer.ts";

type Pair<Service> = readonly [Service, Endpoint];

interface Whose {
  /** The shop's id for the customer. */
  externalId: string;
  /** For the audit trail. */
  actor: string;
}

const whose = ({ params, holder, caller }: Call): Whose =>
  holder
    ? { externalId: customerOf(holder), actor: "buyer" }
    : { externalId: partyParams.parse(params).external_id, actor: caller };

/** One handler for a service, which names the customer in the path, and for that customer's browser. */
export function customerRoute<Service extends Endpoint>(
  endpoints: Pair<Service>,
  handle: (call: Call<Service> & Whose) => Promise<z.output<Service["response"]>>,
  options?: { forReplay(): null },
): Route[] {
  return endpoints.map((endpoint) =>
    route<Endpoint>(endpoint, (call) => handle({ ...(call as Call<Service>), ...whose(call) }), options),
  );
}

/** The same in one transaction, with the customer made if they are new, and locked. */
export function atomicCustomerRoute<Service extends Endpoint>(
  endpoints: Pair<Service>,
  handle: (tx: Tx, customer: Customer, call: Call<Service>) => Promise<z.output<Service["response"]>>,
): Route[] {
  return endpoints.map((endpoint) =>
    atomicRoute<Endpoint>(endpoint, async (tx, call) => {
      const customer = await ensureCustomer(tx, whose(call).externalId);
      lockCustomer(tx, customer.id);
      return handle(tx, customer, call as Call<Service>);
    }),
  );
}
