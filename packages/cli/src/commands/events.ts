import * as api from "@moneyspine/contract/api";
import {
  backfillEvents,
  booksSettings,
  ignoreEvent,
  listEvents,
  readSettings,
  replayEvent,
  showEvent,
  validate,
} from "@moneyspine/core";
import type { Command } from "commander";
import { fields, table } from "../output.ts";
import { answer, environmentOf, operator, withCore, withStore } from "./invocation.ts";

export function addEventCommands(program: Command): void {
  const events = program.command("events").description("look into the inbox of Stripe events");

  events
    .command("list")
    .description("list events, newest first")
    .option("--status <status>", api.eventStatuses.join(", "))
    .option("--type <type>", "such as checkout.session.completed")
    .option("--object <id>", "the Stripe object that the events are about")
    .option("--limit <number>", "1 to 100, by default 25")
    .option("--cursor <cursor>", "where the last page ended")
    .action(async ({ object, ...options }: Record<string, string | undefined>) => {
      const query = validate(api.listStripeEvents.query, { ...options, object_id: object }, "options");
      const page = await withStore(events, ({ db }) =>
        listEvents({ db, settings: readSettings(booksSettings, environmentOf(events)) }, query),
      );
      const rows = page.data.map((event) => [
        event.id,
        event.type,
        event.outcome ?? event.status,
        event.attempts,
        event.received_at,
      ]);
      const more = page.next_cursor ? `\n\nThere are more: --cursor ${page.next_cursor}` : "";
      answer(events, page, table(["ID", "TYPE", "STATUS", "ATTEMPTS", "RECEIVED"], rows) + more);
    });

  events
    .command("show <id>")
    .description("show an event, with its body")
    .action(async (id: string) => {
      const event = await withStore(events, ({ db }) => showEvent(db, id));
      const { body, ...standing } = event;
      answer(events, event, `${fields(standing)}\n\n${body ?? "The body has been purged."}`);
    });

  events
    .command("replay <id>")
    .description("run an event again; exits 1 if it fails again")
    .option("--reason <text>", "why, for the audit trail")
    .action(async (id: string, options: unknown) => {
      const { reason } = validate(api.replayStripeEvent.body, options, "options");
      const event = await withCore(events, (core) => replayEvent(core, id, { actor: operator(), reason }));
      answer(events, event, fields(event));
      if (event.status !== "processed") process.exitCode = 1;
    });

  events
    .command("ignore <id>")
    .description("mark an event processed without applying it")
    .requiredOption("--reason <text>", "why, for the audit trail")
    .action(async (id: string, options: unknown) => {
      const { reason } = validate(api.ignoreStripeEvent.body, options, "options");
      const event = await withStore(events, ({ transact }) =>
        transact((tx) => ignoreEvent(tx, id, { actor: operator(), reason })),
      );
      answer(events, event, fields(event));
    });

  events
    .command("backfill")
    .description("pull from Stripe the events that the inbox lacks")
    .option("--since <time>", "an ISO 8601 date or time; by default the 30 days that Stripe keeps")
    .action(async (options: { since?: string }) => {
      const written = options.since?.replace(/^\d{4}-\d\d-\d\d$/, "$&T00:00:00Z");
      const { since } = validate(api.backfillStripeEvents.body, { since: written }, "options");
      const tally = await withCore(events, (core) => backfillEvents(core, since));
      const rest = tally.added > tally.processed ? " A running core takes up the rest." : "";
      answer(
        events,
        tally,
        `Stripe listed ${tally.listed} events: ${tally.added} were missing, ${tally.processed} are now processed.${rest}`,
      );
    });
}
