import { day } from "@harness/core.ts";
import { refused, test } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

test("a gift counts toward the daily limit when its own buyer claims it", async ({ shop }) => {
  await shop.call(api.setTopUpLimits, {
    params: { currency: "EUR" },
    body: { minimum_minor: 100, maximum_minor: 6000, daily_minor: 10_000 },
  });
  const asked = { params: { external_id: "buyer" }, body: { currency: "EUR", amount_minor: 6000 } };
  async function buyGift() {
    const { id } = await shop.pay(await shop.call(api.orderGift, asked));
    return (await shop.call(api.issueGiftCode, { params: { id } })).code;
  }
  const claim = (code: string, customer = "buyer") =>
    shop.call(api.redeemCode, { params: { external_id: customer }, body: { code } });
  const [first, second, third] = [await buyGift(), await buyGift(), await buyGift()];

  await claim(first);
  await expect(claim(second)).rejects.toMatchObject(refused("top_up_limit_reached", "code"));
  await expect(shop.call(api.createTopUp, asked)).rejects.toMatchObject(refused("top_up_limit_reached"));
  await claim(third, "friend");

  shop.clock.advance(day);
  await claim(second);
  expect([await shop.wallet(), await shop.findings()]).toMatchObject([{ total_minor: 12_000 }, []]);
});
