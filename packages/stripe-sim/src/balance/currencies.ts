import { z } from "zod";
import { invalid } from "../api/errors.ts";
import type { World } from "../world/world.ts";

export const settlementCurrency = "eur";

const minimumSettledAmount = 50;
const maximumAmount = 99_999_999;

const zeroDecimal = new Set("bif clp djf gnf jpy kmf krw mga pyg rwf vnd vuv xaf xof xpf".split(" "));
const threeDecimal = new Set("bhd jod kwd omr tnd".split(" "));
/** Written with two decimals, which must both be zero. */
const wholeOnly = new Set(["isk", "ugx"]);

const known = new Set(Intl.supportedValuesOf("currency").map((code) => code.toLowerCase()));

/** Euro cents for one of Stripe's units. Round figures of about the right size; any other currency converts at 1. */
const defaultRates: Record<string, number> = {
  aud: 0.6,
  bhd: 0.24,
  brl: 0.16,
  cad: 0.65,
  chf: 1.05,
  czk: 0.04,
  dkk: 0.134,
  gbp: 1.15,
  hkd: 0.115,
  huf: 0.0025,
  inr: 0.01,
  isk: 0.007,
  jpy: 0.6,
  krw: 0.065,
  kwd: 0.3,
  mga: 0.02,
  mxn: 0.05,
  nok: 0.085,
  nzd: 0.55,
  pln: 0.23,
  ron: 0.2,
  sek: 0.09,
  sgd: 0.7,
  ugx: 0.00025,
  usd: 0.9,
};

export const currencyCode = z
  .string()
  .toLowerCase()
  .refine((code) => known.has(code), "not a supported currency");

function decimals(currency: string): number {
  if (zeroDecimal.has(currency)) return 0;
  return threeDecimal.has(currency) ? 3 : 2;
}

export function formatAmount(amount: number, currency: string): string {
  const places = decimals(currency);
  return `${(amount / 10 ** places).toFixed(places)} ${currency.toUpperCase()}`;
}

/** An amount as a balance transaction states it. */
export interface Converted {
  amount: number;
  currency: string;
  exchange_rate: number | null;
}

/** Every rate goes by way of the euro, and has six digits as Stripe's do. */
export function convert({ state }: World, amount: number, from: string, to: string): Converted {
  if (from === to) return { amount, currency: to, exchange_rate: null };
  const inEuros = (currency: string) =>
    currency === settlementCurrency ? 1 : (state.exchangeRates[currency] ?? defaultRates[currency] ?? 1);
  const rate = to === settlementCurrency ? inEuros(from) : Number((inEuros(from) / inEuros(to)).toPrecision(6));
  return { amount: Math.round(amount * rate), currency: to, exchange_rate: rate };
}

export const platformCurrencies = ({ state }: World) => [settlementCurrency, ...state.settings.settlementCurrencies];

/** What an amount comes to in the platform's balance. */
export function settle(world: World, amount: number, currency: string): Converted {
  return convert(world, amount, currency, platformCurrencies(world).includes(currency) ? currency : settlementCurrency);
}

const isTooSmall = (world: World, amount: number, currency: string) =>
  convert(world, amount, currency, settlementCurrency).amount < minimumSettledAmount;

const stepOf = (currency: string) => (wholeOnly.has(currency) ? 100 : threeDecimal.has(currency) ? 10 : 1);

/** The nearest amount that can be charged, or 0 if that is below the minimum. */
export function nearestChargeable(world: World, amount: number, currency: string): number {
  const rounded = Math.round(amount / stepOf(currency)) * stepOf(currency);
  return isTooSmall(world, rounded, currency) ? 0 : rounded;
}

export function assertExpressible(amount: number, currency: string, param: string): void {
  const step = stepOf(currency);
  if (amount % step !== 0) throw invalid(`Amounts in ${currency} must be evenly divisible by ${step}.`, param);
}

export function assertChargeable(world: World, amount: number, currency: string): void {
  if (amount > maximumAmount) {
    const message = `The total amount must be no more than ${formatAmount(maximumAmount, currency)}.`;
    throw invalid(message, undefined, "amount_too_large");
  }
  if (isTooSmall(world, amount, currency)) {
    const message = `The total amount must convert to at least ${formatAmount(minimumSettledAmount, settlementCurrency)}.`;
    throw invalid(message, undefined, "amount_too_small");
  }
}
