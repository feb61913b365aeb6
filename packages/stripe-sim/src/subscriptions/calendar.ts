import type Stripe from "stripe";
import { daySeconds } from "../world/world.ts";

type Recurrence = Pick<Stripe.Price.Recurring, "interval" | "interval_count">;

/** When the period that begins at `start` ends. The anchor's day returns after a month that is too short for it. */
export function cycleEnd(anchor: number, start: number, { interval, interval_count: count }: Recurrence): number {
  if (interval === "day" || interval === "week") return start + count * (interval === "week" ? 7 : 1) * daySeconds;
  const from = new Date(start * 1000);
  const [year, month] = [from.getUTCFullYear(), from.getUTCMonth() + count * (interval === "year" ? 12 : 1)];
  const lastDay = new Date(Date.UTC(year, month + 1, 0)).getUTCDate();
  const day = Math.min(new Date(anchor * 1000).getUTCDate(), lastDay);
  return Date.UTC(year, month, day) / 1000 + (anchor % daySeconds);
}

export const formatDay = (time: number) => new Date(time * 1000).toISOString().slice(0, 10);
