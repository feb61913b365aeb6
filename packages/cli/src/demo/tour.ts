import { setTimeout } from "node:timers/promises";
import { createClient, type Client } from "@moneyspine/client";
import { createBrowserClient } from "@moneyspine/client/browser";
import * as api from "@moneyspine/contract/api";
import { formatMoney, money } from "@moneyspine/money";
import type { Simulator } from "@moneyspine/stripe-sim";
import { describeReconciliation } from "../commands/reconcile.ts";
import { table } from "../output.ts";
import type { StackAddresses } from "../stack/stack.ts";
import { publishConcert, startOnboarding } from "./creator.ts";

type Say = (text: string) => void;

const amount = (amountMinor: number, currency: string) => formatMoney(money(BigInt(amountMinor), currency));
const indented = (text: string) => text.replaceAll(/^/gm, "   ");

async function until<T>(what: string, look: () => Promise<T | false>): Promise<T> {
  for (let tries = 0; tries < 600; tries++) {
    const seen = await look();
    if (seen) return seen;
    await setTimeout(50);
  }
  throw new Error(`The tour waited in vain until ${what}`);
}

/** Buys something the way a browser would, and shows what became of the money. Every figure is read from the API. */
export async function giveTour(stack: StackAddresses, simulator: Simulator, say: Say): Promise<void> {
  const shop = createClient({ url: stack.coreUrl, apiKey: stack.apiKey });
  const { token } = await shop.createCustomerToken({ params: { external_id: "tour" } });
  const buyer = createBrowserClient({ url: stack.edgeUrl, token: () => token });

  const body = { currency: "EUR", lines: [{ sku: "poster" }, { sku: "mug" }], buyer: { country: "DE" } };
  const checkout = await buyer.openCheckout({ body });
  const { id, total_minor: totalMinor, currency } = await buyer.confirmCheckout({ body: { checkout_id: checkout.id } });
  const params = { id };
  const { payment_url: page } = await buyer.payOrder({ params, body: { success_url: `${stack.shopUrl}/` } });
  say(`\n1. A buyer orders a poster and a seller's mug through the Worker: ${id}, ${amount(totalMinor, currency)}.`);

  const session = await simulator.pay(String(page?.match(/cs_\w+/)));
  const event = await until("Stripe's event was processed", async () => {
    const query = { object_id: session.id, type: "checkout.session.completed", status: "processed" } as const;
    return (await shop.listStripeEvents({ query })).data[0] ?? false;
  });
  const order = await until("the shop was told", async () => {
    const current = await shop.getOrder({ params });
    return current.fulfilment?.state === "delivered" && current;
  });
  say(`2. They pay. Stripe's signed ${event.type} is recorded, then ${event.outcome}.`);
  say(`   The order is ${order.state}, and the shop's signed order.paid webhook is ${order.fulfilment?.state}.`);

  const [again] = await simulator.resend(event.id);
  if (!again?.body.includes('"duplicate":true')) throw new Error(`The second delivery was answered ${again?.body}`);
  say(`3. Stripe delivers the same event again. The Worker answers ${again.status}, duplicate: true.`);

  const refund = await shop.refundOrder({
    params,
    body: { currency, lines: [{ position: 1, amount_minor: 1000 }] },
  });
  const shares = refund.lines.map(
    ({ legs }) =>
      `tax ${amount(legs.tax_minor, currency)}, seller ${amount(legs.seller_minor, currency)}, commission ${amount(legs.platform_minor, currency)}`,
  );
  say(`4. The mug is chipped, so ${amount(refund.amount_minor, currency)} goes back: ${shares.join()}.`);

  say(`5. ${await sellTicket(shop, stack, simulator)}`);

  const run = api.Reconciliation.parse(await shop.reconcile());
  say(`\n6. The journal\n\n${indented(await journal(shop))}`);
  say(`\n7. The trial balance\n\n${indented(await trialBalance(shop))}`);
  say(`\n8. Reconciliation\n\n${indented(describeReconciliation(run))}`);
  if (!run.report?.clean) throw new Error("The tour's books do not tie to Stripe");
}

async function sellTicket(shop: Client, stack: StackAddresses, simulator: Simulator): Promise<string> {
  const { accountId } = await startOnboarding(shop, "band", stack.shopUrl);
  simulator.onboard(accountId);
  const sku = await publishConcert(shop, "band");
  const { id, lines } = await shop.createOrder({ body: { customer: "tour", currency: "EUR", lines: [{ sku }] } });
  const { payment_url: page } = await shop.payOrder({ params: { id }, body: { success_url: stack.shopUrl } });
  await simulator.pay(String(page?.match(/cs_\w+/)));
  await until(
    "the creator was paid",
    async () => (await shop.listTransfers({ params: { external_id: "band" } })).data.length === 2,
  );

  const sales = lines.map(
    ({ total_minor: price, legs }) =>
      `a ticket of ${amount(price, "EUR")}: they get ${amount(legs.seller_minor, "EUR")}, and the fee is ${amount(legs.platform_minor, "EUR")}`,
  );
  return `A creator in the US onboards and sells ${sales.join()}.`;
}

async function journal(shop: Client): Promise<string> {
  const { data } = await shop.listLedgerTransactions();
  const rows = data
    .toReversed()
    .flatMap(({ type, entries }) =>
      entries.map(({ account_type: account, amount_minor: minor, currency }, index) => [
        index === 0 ? type : "",
        account,
        minor > 0 ? amount(minor, currency) : "",
        minor < 0 ? amount(-minor, currency) : "",
      ]),
    );
  return table(["TRANSACTION", "ACCOUNT", "DEBIT", "CREDIT"], rows, { rightFrom: 2 });
}

async function trialBalance(shop: Client): Promise<string> {
  const { currencies } = await shop.getTrialBalance();
  const rows = currencies.flatMap(({ currency, accounts, ...totals }) =>
    [...accounts.filter((account) => account.debit_minor + account.credit_minor > 0), { type: "total", ...totals }].map(
      ({ type, debit_minor: debit, credit_minor: credit }) => [
        type,
        debit ? amount(debit, currency) : "",
        credit ? amount(credit, currency) : "",
      ],
    ),
  );
  return table(["ACCOUNT", "DEBIT", "CREDIT"], rows, { rightFrom: 1 });
}
