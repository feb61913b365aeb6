// A Stripe with a year of another integration's history, in a process of its own. It tells its parent what is asked.
import { startSimulator } from "@moneyspine/stripe-sim";

const transactions = Number(process.argv[2]);
const stripe = await startSimulator({ secretKey: "rk_test_bench", autoDeliver: false });
const history = stripe.generateHistory({ transactions, days: 365, sellers: transactions / 1000, seed: 1 });
const report = () =>
  process.send?.({
    url: stripe.url,
    transactions: history.transactions,
    leaks: history.leaks.length,
    calls: stripe.requests().length,
  });
process.on("message", report).on("disconnect", () => process.exit());
report();
