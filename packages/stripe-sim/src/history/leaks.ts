import { closeDispute, openDispute } from "../disputes/lifecycle.ts";
import { createRefund } from "../refunds/create.ts";
import type { World } from "../world/world.ts";
import { later, type History } from "./history.ts";
import {
  chargeForSeller,
  chargeInGroup,
  drawSale,
  transferFromBalance,
  transferInGroup,
  type Sale,
} from "./payments.ts";

/** A mistake calls `planted` once the money is lost, which the end of the history may prevent. */
type Mistake = (world: World, history: History, sale: Sale, planted: (id: string) => void) => void;

const mistakes = {
  refund_not_reversed(world, history, sale, planted) {
    const charge = chargeForSeller(world, sale);
    later(world, history, [1, 3], (then) => {
      createRefund(then, { charge: charge.id });
      planted(charge.id);
    });
  },
  dispute_not_reversed(world, history, sale, planted) {
    const charge = chargeForSeller(world, sale);
    later(world, history, [1, 3], (opened) => {
      const { id } = openDispute(opened, charge.id);
      later(opened, history, [5, 10], (closed) => {
        closeDispute(closed, id, "lost");
        planted(charge.id);
      });
    });
  },
  // Stripe holds transfers to the charge's amount only if they name it as their source, so these two use a group.
  transferred_twice(world, history, sale, planted) {
    const charge = chargeInGroup(world, sale);
    later(world, history, [2, 3], (then) => {
      transferInGroup(then, charge, sale.seller, sale.amount - sale.commission);
      transferInGroup(then, charge, sale.seller, sale.amount - sale.commission);
      planted(charge.id);
    });
  },
  over_transferred(world, history, sale, planted) {
    const charge = chargeInGroup(world, sale);
    later(world, history, [2, 3], (then) => {
      transferInGroup(then, charge, sale.seller, sale.amount + sale.commission);
      planted(charge.id);
    });
  },
  commission_below_fee(world, _history, sale, planted) {
    planted(chargeForSeller(world, { ...sale, commission: Math.round(sale.amount / 100) }).id);
  },
  transfer_without_sale(world, _history, { amount, seller }, planted) {
    planted(transferFromBalance(world, { amount, currency: "eur", destination: seller.id }).id);
  },
} satisfies Record<string, Mistake>;

/** Money that a generated history loses on purpose. */
export interface Leak {
  kind: keyof typeof mistakes;
  /** The charge's, or for `transfer_without_sale` the transfer's. */
  id: string;
}

const kinds = Object.keys(mistakes) as Leak["kind"][];

/** The kinds take turns. Each leak joins `leaks` when it happens. */
export function sellWrongly(world: World, history: History, turn: number, leaks: Leak[]): void {
  const kind = kinds[turn % kinds.length] as Leak["kind"];
  mistakes[kind](world, history, drawSale(world, history), (id) => leaks.push({ kind, id }));
}
