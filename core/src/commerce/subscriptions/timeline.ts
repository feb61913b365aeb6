import { planGrants } from "@moneyspine/db";
import { shareHalfUp } from "@moneyspine/money";
import { daySeconds } from "../../platform/clock.ts";

export type Grant = typeof planGrants.$inferSelect & { rank: number; boughtWithAddOns: boolean };

/** A stretch of time on one plan. Times are milliseconds. */
export interface Stretch {
  grant: Grant;
  planVersionId: string;
  rank: number;
  start: number;
  end: number;
  worthMinor: bigint;
}

const lengthOf = (stretch: Stretch) => stretch.end - stretch.start;

/**
 * Lays a subscription's grants end to end. Because dates are derived, two changes can never build on the same end date,
 * and taking a grant back, or restoring it, is only leaving it out or not.
 */
export function layOut(grants: readonly Grant[]): Stretch[] {
  return grants.filter((grant) => grant.revokedAt === null).reduce(addGrant, []);
}

function addGrant(timeline: readonly Stretch[], grant: Grant): Stretch[] {
  const now = grant.grantedAt.getTime();
  const past = timeline
    .filter(({ start }) => start < now)
    .map((stretch) => clip(stretch, stretch.start, Math.min(stretch.end, now)));
  const left = timeline
    .filter(({ end }) => end > now)
    .map((stretch) => clip(stretch, Math.max(stretch.start, now), stretch.end));
  const own = {
    grant,
    planVersionId: grant.planVersionId,
    rank: grant.rank,
    start: 0,
    end: grant.seconds * 1000,
    worthMinor: grant.worthMinor - grant.returnedMinor,
  };

  let start = now;
  return [...past, ...arrange(left, own).map((stretch) => ({ ...stretch, start, end: (start += lengthOf(stretch)) }))];
}

function arrange(left: readonly Stretch[], own: Stretch): Stretch[] {
  const { grant, planVersionId, rank } = own;
  // Add-ons last for their own grant's time, so those bought with a change of plan need that time to come first.
  const around = (moved: Stretch[]) => (grant.boughtWithAddOns ? [own, ...moved] : [...moved, own]);
  if (grant.mode === "carry") {
    const carried = left
      .filter((stretch) => stretch.rank <= rank)
      .map((stretch) => ({ ...stretch, planVersionId, rank }));
    return [...around(carried), ...left.filter((stretch) => stretch.rank > rank)];
  }
  if (grant.mode !== "convert") return [...left, own];

  // Paid time buys time on the new plan at its price. Time with no worth in this currency waits behind, except a trial's.
  const converts = (stretch: Stretch) =>
    stretch.worthMinor > 0n && grant.listMinor > 0n && stretch.grant.currency === grant.currency;
  const converted = left.filter(converts).map((stretch) => {
    const length = Number((stretch.worthMinor * BigInt(lengthOf(own)) + grant.listMinor - 1n) / grant.listMinor);
    return { ...stretch, planVersionId, rank, start: 0, end: Math.min(length, longestConversion) };
  });
  return [...around(converted), ...left.filter((stretch) => !converts(stretch) && stretch.grant.mode !== "trial")];
}

/** A century, which keeps a downgrade to a plan that costs next to nothing inside the calendar. */
const longestConversion = 36_500 * daySeconds * 1000;

function clip(stretch: Stretch, start: number, end: number): Stretch {
  return {
    ...stretch,
    start,
    end,
    worthMinor: shareHalfUp(stretch.worthMinor, BigInt(end - start), BigInt(lengthOf(stretch))),
  };
}

/** The stretch that is running, or after the end the last one. */
export const stretchAt = (timeline: readonly Stretch[], now: Date) =>
  timeline.find(({ end }) => end > now.getTime()) ?? timeline.at(-1);
