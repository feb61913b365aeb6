import { least, money, type Money } from "@moneyspine/money";
import type { ChargeLimits } from "./context.ts";

/**
 * Splits a total between the wallet and the provider. The wallet goes first, but leaves the provider either nothing or,
 * if the total allows, an amount that it can collect.
 */
export function splitTotal(provider: ChargeLimits, total: Money, spendableMinor: bigint) {
  const { amountMinor, currency } = total;
  const restMinor = amountMinor - least(spendableMinor, amountMinor);
  const externalMinor = restMinor === 0n ? 0n : least(provider.roundUp(money(restMinor, currency)), amountMinor);
  return { walletMinor: amountMinor - externalMinor, externalMinor };
}
