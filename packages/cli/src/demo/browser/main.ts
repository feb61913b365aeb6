/** The demo shop's page. It talks to the Worker with a customer token, as yours would. */
import { buyer, countryChoice } from "./buyer.ts";
import { act } from "./dom.ts";
import { showMembership } from "./membership.ts";
import { announce, showOrders } from "./orders.ts";
import { showProducts, showWallet } from "./shelves.ts";

/** An invoice is issued about a second after its order is paid. */
const invoiceMilliseconds = 2500;

async function show(): Promise<void> {
  // The first call fetches the token, which also gives a new visitor their id.
  await showProducts();
  await Promise.all([showWallet(), showMembership(), showOrders(show)]);
}

/** Coming back from Stripe proves nothing, so Moneyspine is asked to look. */
async function lookAtReturn(): Promise<void> {
  const query = new URLSearchParams(location.search);
  history.replaceState(null, "", "/");
  if (query.has("membership")) await buyer.refreshEntitlement();
  const id = query.get("order");
  if (!id) return;
  const order = await buyer.refreshOrder({ params: { id } });
  announce(order);
  if (order.state === "paid") setTimeout(() => void showOrders(show).catch(console.warn), invoiceMilliseconds);
}

countryChoice.value = localStorage.getItem("country") ?? countryChoice.value;
countryChoice.addEventListener("change", () => {
  localStorage.setItem("country", countryChoice.value);
  location.reload();
});
// The browser's Back button can bring the page back as it was left, still busy.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

await act(() => lookAtReturn().finally(show));
