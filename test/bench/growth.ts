import * as api from "@moneyspine/contract/api";
import { sealLedger } from "@moneyspine/core";
import { timeCommand } from "./command.ts";
import type { Result } from "./figure.ts";
import { makeHistory } from "./history.ts";
import { median, rounds, time, upTo, type Timing } from "./measure.ts";
import { openRig, type Cluster, type Rig } from "./rig.ts";
import { timeSettlement } from "./transactions.ts";

const walletCount = 100;

const reads = (count: number, pathOf: (index: number) => string) => (rig: Rig) =>
  time(upTo(count), async (index) => {
    const response = await rig.core.app.request(pathOf(index), { headers: { authorization: `Bearer ${rig.apiKey}` } });
    if (!response.ok) throw new Error(await response.text());
  });

const works: Record<string, (rig: Rig) => Promise<Timing>> = {
  settlement: (rig) => timeSettlement(rig, 400).finally(() => sealLedger(rig.core)),
  wallet_read: reads(600, (index) => `/v1/customers/buyer-${index % walletCount}/wallets`),
  order_list: reads(150, (index) => (index % 2 === 0 ? "/v1/orders" : `/v1/orders?customer=buyer-${index}-1`)),
  trial_balance: reads(400, () => api.getTrialBalance.path),
};

/** Two databases take turns at each work. The figure is that of the work which loses most by the larger one. */
export async function measureGrowth(cluster: Cluster): Promise<Result> {
  await using small = await openRig(cluster, "small");
  await using large = await openRig(cluster, "large");
  await makeHistory(small, 100_000);
  await makeHistory(large, 1_000_000);

  const more: Record<string, number> = {};
  for (const name of ["check", "reconcile", "export"]) {
    more[`${name}_seconds_at_100k`] = (await timeCommand(small, name)).seconds;
    const { seconds, megabytes } = await timeCommand(large, name);
    Object.assign(more, { [`${name}_seconds`]: seconds, [`${name}_peak_mb`]: megabytes });
  }

  for (const { call } of [small, large]) {
    for (const index of upTo(walletCount)) {
      const body = { currency: "EUR", amount_minor: 500, actor: "bench", reason: "Credit" };
      await call(api.adjustWallet, { params: { external_id: `buyer-${index}` }, body, idempotencyKey: String(index) });
    }
  }
  let slowest = { value: NaN, baseline: NaN, ratio: Infinity };
  for (const [name, work] of Object.entries(works)) {
    const rates: [number, number][] = [];
    for (const _ of upTo(1 + rounds)) rates.push([(await work(small)).perSecond, (await work(large)).perSecond]);
    const middle = (side: 0 | 1) => median(rates.slice(1).map((pair) => pair[side]));
    const figure = { value: middle(1), baseline: middle(0), ratio: middle(1) / middle(0) };
    more[`${name}_ratio`] = figure.ratio;
    if (figure.ratio < slowest.ratio) slowest = figure;
  }
  return { ...slowest, target: 0.7, ...more };
}
