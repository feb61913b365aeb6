import { buyer, choices } from "./buyer.ts";
import { buy, topUp } from "./checkout.ts";
import { actions, amount, button, byId, element } from "./dom.ts";

export async function showProducts(): Promise<void> {
  const { currency } = choices();
  const cards = [];
  for await (const { sku, name, description, prices, sold_out: isSoldOut } of buyer.listProducts.all()) {
    const price = prices.find((candidate) => candidate.currency === currency);
    if (!price) continue;
    const action = isSoldOut
      ? element("button", { disabled: true }, "Sold out")
      : button(`Buy for ${amount(price.unit_amount_minor, currency)}`, () => buy(sku));
    cards.push(
      element(
        "li",
        { id: sku, className: "card" },
        element("h2", {}, name),
        element("p", {}, description),
        actions(action),
      ),
    );
  }
  byId("products").replaceChildren(...cards);
}

export async function showWallet(): Promise<void> {
  const { currency } = choices();
  const wallet = (await buyer.listWallets()).data.find((own) => own.currency === currency);
  const reserved = wallet?.reserved_minor ? ` Unpaid orders hold ${amount(wallet.reserved_minor, currency)} more.` : "";
  byId("wallet").replaceChildren(
    element("h2", {}, "Wallet"),
    element(
      "p",
      {},
      `You have ${amount(wallet?.available_minor ?? 0, currency)}. It pays first for the shop's own goods.${reserved}`,
    ),
    actions(...[1000, 5000].map((minor) => button(`Add ${amount(minor, currency)}`, () => topUp(minor), "plain"))),
  );
}
