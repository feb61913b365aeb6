import { buyer, type Order } from "./buyer.ts";
import { pay } from "./checkout.ts";
import { actions, amount, button, byId, day, element, say, type Tone } from "./dom.ts";

type Listed = Awaited<ReturnType<typeof buyer.listOrders>>["data"][number];

const states: Record<Order["state"], [string, Tone]> = {
  pending: ["not paid yet", "wait"],
  processing: ["waiting for your bank", "wait"],
  paid: ["paid", "good"],
  failed: ["unpaid, because the payment failed", "bad"],
  expired: ["expired", "bad"],
  cancelled: ["cancelled", "wait"],
};

/** An order stays `paid` whatever goes back, so the amounts say the rest. */
function statusOf(order: Order): [string, Tone] {
  if (order.disputed_minor > 0) return ["disputed with your bank", "wait"];
  if (order.owed_minor + order.refunding_minor > 0) return ["being refunded", "wait"];
  if (order.refunded_minor === 0) return states[order.state];
  return [order.refunded_minor < order.paid_minor ? "partly refunded" : "refunded", "wait"];
}

export function announce(order: Order): void {
  const [status, tone] = statusOf(order);
  say(`Your order is ${status}.`, tone);
}

function amountsOf(order: Order): string {
  const parts = {
    Total: order.total_minor,
    "tax included": order.tax_minor,
    "from your wallet": order.wallet_minor,
    refunded: order.refunded_minor - order.refunding_minor - order.owed_minor,
    "on its way back to you": order.refunding_minor,
    "we still owe you": order.owed_minor,
  };
  return Object.entries(parts)
    .flatMap(([name, minor]) => (minor > 0 ? `${name} ${amount(minor, order.currency)}` : []))
    .join(", ");
}

async function download({ id, number }: { id: string; number: string }): Promise<void> {
  const pdf = await buyer.getInvoicePdf({ params: { id } });
  const href = URL.createObjectURL(new Blob([pdf], { type: "application/pdf" }));
  element("a", { href, download: `${number}.pdf` }).click();
  URL.revokeObjectURL(href);
}

function card({ tickets = [], invoices = [], ...order }: Listed, afterChange: () => Promise<void>): HTMLElement {
  async function cancel(): Promise<void> {
    announce(await buyer.cancelOrder({ params: { id: order.id } }));
    await afterChange();
  }
  const [status, tone] = statusOf(order);
  const isPending = order.state === "pending";
  return element(
    "li",
    { className: "card" },
    element(
      "div",
      { className: "spread" },
      element("h3", {}, order.lines.map((line) => line.name).join(", ")),
      element("span", { className: `status ${tone}` }, status),
    ),
    element("p", {}, `${day(order.created_at)}. ${amountsOf(order)}`),
    ...tickets.map(({ state, code, checked_in_at: usedAt }) =>
      state === "void"
        ? element("p", {}, "This ticket is void.")
        : element("p", {}, usedAt ? "Used ticket " : "Ticket ", element("code", {}, code)),
    ),
    actions(
      isPending && button("Pay now", () => pay(order)),
      isPending && button("Cancel", cancel, "plain"),
      ...invoices.map((invoice) =>
        button(
          `${invoice.type === "invoice" ? "Invoice" : "Credit note"} ${invoice.number}`,
          () => download(invoice),
          "plain",
        ),
      ),
      order.receipt_url && element("a", { href: order.receipt_url }, "Receipt"),
    ),
  );
}

/** One request gives a page of orders with their tickets and invoices. */
export async function showOrders(afterChange: () => Promise<void>, cursor?: string): Promise<void> {
  const { data, next_cursor: next } = await buyer.listOrders({ query: { expand: "true", cursor } });
  const list = byId("orders");
  if (cursor === undefined) list.replaceChildren();
  list.append(...data.map((order) => card(order, afterChange)));
  const older = next ? button("Older orders", () => showOrders(afterChange, next), "plain") : "";
  byId("older").replaceChildren(list.childElementCount === 0 ? "You have none yet." : older);
}
