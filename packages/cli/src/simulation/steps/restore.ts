import * as api from "@moneyspine/contract/api";
import { attempt, call, type Step, type Steps } from "../actor.ts";
import { returnUrls, sessionIn } from "../catalogue.ts";
import type { Actor, World } from "../world.ts";
import { moneyBackSteps } from "./money-back.ts";
import { operationSteps } from "./operations.ts";

/** Copies every table, and returns what puts the copies back. */
async function backUp({ sql }: World): Promise<() => Promise<unknown>> {
  const tables = await sql(`
    SELECT relname AS name, string_agg(quote_ident(attname), ',' ORDER BY attnum) AS columns
    FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid AND attnum > 0 AND attgenerated = '' AND NOT attisdropped
    WHERE relnamespace = 'public'::regnamespace AND relkind = 'r' GROUP BY 1 ORDER BY 1`);
  const forEach = (statement: (name?: string, columns?: string) => string) =>
    tables.map(({ name, columns }) => statement(name, columns)).join(";");
  await sql(`CREATE SCHEMA backup; ${forEach((name) => `CREATE TABLE backup.${name} AS TABLE ${name}`)}`);
  const putBack = forEach(
    (name, columns) =>
      `DELETE FROM ${name}; INSERT INTO ${name} (${columns}) OVERRIDING SYSTEM VALUE SELECT ${columns} FROM backup.${name}`,
  );
  return () => sql(`SET LOCAL session_replication_role = replica; ${putBack}; DROP SCHEMA backup CASCADE`);
}

const sellToGuest: Step = async (actor) => {
  const lines = [{ sku: "card", name: "Card", unit_amount_minor: 750 }];
  const { id } = await call(actor, api.createOrder, { body: { currency: "EUR", lines } });
  await actor.world.stripe.pay(
    sessionIn((await call(actor, api.payOrder, { params: { id }, body: returnUrls })).payment_url),
  );
};

const paySellers: Step = (actor) => call(actor, api.runPayouts);

/** What can happen between the backup and the restore. */
const meanwhile = [
  paySellers,
  paySellers,
  sellToGuest,
  moneyBackSteps.refund?.[1],
  operationSteps["run jobs"]?.[1],
  operationSteps["let time pass"]?.[1],
];

async function restoreFromBackup(actor: Actor): Promise<void> {
  const { world, dice, note } = actor;
  const { stripe, outside, sql } = world;
  const ourTransfers = () => stripe.records().transfer.filter(({ metadata }) => metadata.moneyspine_transfer).length;
  const transfersBefore = ourTransfers();
  const restore = await backUp(world);
  const unanswered = world.unanswered.length;
  for (let steps = dice.between(1, 4); steps > 0; steps--) await attempt(actor, dice.pick(meanwhile) ?? paySellers);

  const lost = await sql(`SELECT 'order' AS type, id FROM orders WHERE id NOT IN (SELECT id FROM backup.orders)
    UNION ALL SELECT 'transfer', id FROM transfers WHERE state = 'succeeded' AND type = 'transfer' AND request IS NOT NULL AND id NOT IN (SELECT id FROM backup.transfers)`);
  outside.lostOrders.push(...lost.flatMap(({ type, id = "" }) => (type === "order" ? id : [])));
  world.unanswered.length = unanswered;
  await restore();
  note(`RESTORE loses ${lost.length} orders and transfers`);

  const transfersAtRestore = ourTransfers();
  await attempt(actor, paySellers);
  const lostATransfer = transfersAtRestore > transfersBefore && lost.some(({ type }) => type === "transfer");
  if (lostATransfer && ourTransfers() > transfersAtRestore)
    world.complain("A restored database sent money before an operator's go");
}

/** No other step can run beside this one. */
export const restoreStep = "restore from a backup";

export const restoreSteps: Steps = {
  [restoreStep]: [1, restoreFromBackup],
  "go on after a restore": [4, (actor) => call(actor, api.resumeAfterRestore, { body: { reason: "Checked" } })],
};
