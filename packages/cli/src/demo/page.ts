import { html } from "hono/html";

export const demoLayout = (content: ReturnType<typeof html>) =>
  html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>Moneyspine demo shop</title>
        <link rel="stylesheet" href="/shop.css" />
      </head>
      <body>
        ${content}
      </body>
    </html>`;

export const shopPage = (edgeUrl: string) =>
  demoLayout(
    html`<script type="module" src="/shop.js" id="script" data-edge="${edgeUrl}"></script>
      <header>
        <h1>Demo shop</h1>
        <label>
          Deliver to
          <select id="country">
            <option value="DE" data-currency="EUR">Germany</option>
            <option value="FR" data-currency="EUR">France</option>
            <option value="US" data-currency="USD">United States</option>
          </select>
        </label>
      </header>
      <p>No real money moves here. This page talks to the Worker with a customer token, as yours would.</p>
      <p id="message" role="status"></p>
      <ul id="products"></ul>
      <h2>Membership</h2>
      <p id="membership"></p>
      <h2>Your orders</h2>
      <table>
        <thead>
          <tr>
            <th>Items</th>
            <th>Tax</th>
            <th>Total</th>
            <th>State</th>
            <th>Next</th>
          </tr>
        </thead>
        <tbody id="orders"></tbody>
      </table>
      <p><a href="/creator">Sell tickets as a creator</a></p>`,
  );

export const shopStyle = `
body { font: 16px/1.5 system-ui, sans-serif; color: #1c2330; background: #f6f7f9; max-width: 56rem; margin: 2rem auto; padding: 0 1rem; }
header { display: flex; flex-wrap: wrap; align-items: baseline; justify-content: space-between; }
#message:not(:empty) { padding: .75rem 1rem; border-left: 4px solid #1f5f4a; background: #e4f2ec; }
#products { display: grid; grid-template-columns: repeat(auto-fit, minmax(14rem, 1fr)); gap: 1rem; padding: 0; }
#products li { display: grid; grid-template-rows: auto 1fr auto; padding: 1rem; border: 1px solid #d9dde4; border-radius: 8px; background: #fff; }
h3 { margin: 0; }
button, select { font: inherit; padding: .4rem .8rem; border: 1px solid #1f5f4a; border-radius: 6px; }
button { color: #fff; background: #1f5f4a; cursor: pointer; }
td button { margin-right: .4rem; padding: .1rem .6rem; }
table { width: 100%; border-collapse: collapse; background: #fff; font-variant-numeric: tabular-nums; }
th, td { padding: .5rem .75rem; border-bottom: 1px solid #d9dde4; text-align: left; }
`;

/** Runs in the browser. It builds elements and sets their text, so nothing from the API is ever read as HTML. */
export const shopScript = `
import { createBrowserClient } from "/moneyspine.js";

const $ = (id) => document.getElementById(id);

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function format(amountMinor, currency) {
  return new Intl.NumberFormat("en", { style: "currency", currency }).format(amountMinor / 100);
}

const buyer = createBrowserClient({
  url: $("script").dataset.edge,
  token: async () => (await (await fetch("/token", { method: "POST" })).json()).token,
});

const reporting = (action) => () => action().catch((error) => ($("message").textContent = error.detail ?? error.message));
const button = (label, action) => element("button", { onclick: reporting(action) }, label);
const currency = () => $("country").selectedOptions[0].dataset.currency;

async function pay(order) {
  const urls = { success_url: location.origin + "/?order=" + order.id, cancel_url: location.origin + "/" };
  location.assign((await buyer.payOrder({ params: { id: order.id }, body: urls })).payment_url);
}

async function buy(sku) {
  const body = { currency: currency(), lines: [{ sku }], buyer: { country: $("country").value } };
  const checkout = await buyer.openCheckout({ body });
  await pay(await buyer.confirmCheckout({ body: { checkout_id: checkout.id } }));
}

function productCard({ sku, name, description, prices }) {
  const price = prices.find((candidate) => candidate.currency === currency());
  if (!price) return "";
  const action = button("Buy for " + format(price.unit_amount_minor, price.currency), () => buy(sku));
  return element("li", { id: sku }, element("h3", {}, name), element("p", {}, description ?? ""), action);
}

async function orderRow(order) {
  const params = { id: order.id };
  const cancel = () => buyer.cancelOrder({ params }).then(show);
  const next = order.state === "pending" ? [button("Pay", () => pay(order)), button("Cancel", cancel)] : [];
  if (order.receipt_url) next.push(element("a", { href: order.receipt_url }, "Receipt"));
  const { data: tickets } = await buyer.listTickets({ params });
  next.push(...tickets.map((ticket) => element("div", {}, element("code", {}, ticket.code))));
  const items = order.lines.map((line) => line.name).join(", ");
  const cells = [items, format(order.tax_minor, order.currency), format(order.total_minor, order.currency), order.state];
  return element("tr", {}, ...cells.map((text) => element("td", {}, text)), element("td", {}, ...next));
}

async function showMembership() {
  const { tier, limits, ends_at: endsAt } = await buyer.getEntitlement();
  const subscribe = async () => {
    const urls = { success_url: location.origin + "/?subscribed", cancel_url: location.origin + "/" };
    location.assign((await buyer.subscribe({ body: { price: "price_club_monthly", ...urls } })).url ?? "/");
  };
  const standing = tier && "You are a " + tier + " until " + endsAt.slice(0, 10) + ", with " + limits.downloads + " downloads.";
  $("membership").replaceChildren(standing ?? button("Subscribe for €9.00 a month", subscribe));
}

async function show() {
  await showMembership();
  $("products").replaceChildren(...(await buyer.listProducts()).data.map(productCard));
  $("orders").replaceChildren(...(await Promise.all((await buyer.listOrders()).data.map(orderRow))));
}

$("country").onchange = reporting(show);

await reporting(async () => {
  // Coming back from Stripe proves nothing. The core is asked to look.
  const returned = new URLSearchParams(location.search).get("order");
  if (location.search === "?subscribed") await buyer.refreshEntitlement();
  if (returned) {
    const order = await buyer.refreshOrder({ params: { id: returned } });
    $("message").textContent = "Your order is " + order.state + ".";
  }
})();
await reporting(show)();
`;
