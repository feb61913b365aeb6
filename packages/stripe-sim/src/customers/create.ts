import type Stripe from "stripe";
import { emit } from "../events/emit.ts";
import { newId } from "../world/random.ts";
import { insert, type World } from "../world/world.ts";

type Details = Partial<
  Pick<Stripe.Customer, "description" | "email" | "metadata" | "name" | "phone" | "preferred_locales">
>;

export function createCustomer(world: World, details: Details): Stripe.Customer {
  const customer = insert(world, "customer", {
    id: newId(world, "cus"),
    object: "customer",
    address: null,
    balance: 0,
    created: world.now,
    currency: null,
    default_source: null,
    delinquent: false,
    description: details.description ?? null,
    email: details.email ?? null,
    invoice_settings: { custom_fields: null, default_payment_method: null, footer: null, rendering_options: null },
    livemode: world.livemode,
    metadata: details.metadata ?? {},
    name: details.name ?? null,
    phone: details.phone ?? null,
    preferred_locales: details.preferred_locales ?? [],
    shipping: null,
    tax_exempt: "none",
  });
  emit(world, "customer.created", customer);
  return customer;
}
