import type Stripe from "stripe";
import { platformCurrencies, settlementCurrency } from "../balance/currencies.ts";
import { pendingDays } from "../balance/transactions.ts";
import type { World } from "../world/world.ts";

const intervalOf = ({ state }: World) => (state.settings.payoutSchedule === "manual" ? "manual" : "daily");

/** The platform's `settings`, of which only the payout schedule is modelled. */
export function accountSettings(world: World): Stripe.Account.Settings {
  const prefixes = { statement_descriptor_prefix_kana: null, statement_descriptor_prefix_kanji: null };
  return {
    branding: { icon: null, logo: null, primary_color: null, secondary_color: null },
    card_payments: { statement_descriptor_prefix: null, ...prefixes },
    dashboard: { display_name: null, timezone: "Etc/UTC" },
    payments: {
      statement_descriptor: null,
      statement_descriptor_kana: null,
      statement_descriptor_kanji: null,
      ...prefixes,
    },
    payouts: {
      debit_negative_balances: true,
      schedule: { delay_days: pendingDays, interval: intervalOf(world) },
      statement_descriptor: null,
    },
  };
}

export function balanceSettings(world: World): Stripe.BalanceSettings {
  const { minimumBalance } = world.state.settings;
  return {
    object: "balance_settings",
    payments: {
      debit_negative_balances: true,
      default_settlement_currency: settlementCurrency,
      payouts: {
        automatic_transfer_rules_by_currency: null,
        minimum_balance_by_currency: minimumBalance > 0 ? { [settlementCurrency]: minimumBalance } : {},
        schedule: { interval: intervalOf(world) },
        statement_descriptor: null,
        status: "enabled",
      },
      settlement_currencies: Object.fromEntries(platformCurrencies(world).map((currency) => [currency, "enabled"])),
      settlement_timing: { delay_days: pendingDays, start_of_day: null },
    },
  };
}
