import { Refusal } from "@moneyspine/contract";
import { customers, sellers, ticketedEvents } from "@moneyspine/db";
import { eq } from "drizzle-orm";
import type { Desk } from "./desk.ts";

export const found = <Row>(rows: readonly Row[], id: string): Row => {
  const [row] = rows;
  if (!row) throw new Refusal("not_found", `There is nothing with the id ${id}.`);
  return row;
};

// The console's addresses hold our ids and never the shop's, which can name a person.
export const customerWithId = async ({ db }: Desk, id: string) =>
  found(await db.select().from(customers).where(eq(customers.id, id)), id);

export const sellerWithId = async ({ db }: Desk, id: string) =>
  found(await db.select().from(sellers).where(eq(sellers.id, id)), id);

export const eventWithId = async ({ db }: Desk, id: string) =>
  found(await db.select().from(ticketedEvents).where(eq(ticketedEvents.id, id)), id);
