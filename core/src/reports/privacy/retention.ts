import { commerceRetention } from "../../commerce/personal-data.ts";
import { orderRetention } from "../../orders/personal-data.ts";
import { minuteSeconds } from "../../platform/clock.ts";
import { removeOldRows } from "../../platform/database/retention.ts";
import type { Job } from "../../platform/jobs/job.ts";
import { platformRetention } from "../../platform/personal-data.ts";
import type { Store } from "../../platform/store.ts";
import { inboxRetention } from "../../sync/inbox/personal-data.ts";

/** All that is ever removed by age. Nothing here is financial, audit, consent, identity or entitlement history. */
const rules = [...inboxRetention, ...orderRetention, ...commerceRetention, ...platformRetention];

export function retentionJob({ db, clock }: Store): Job {
  return {
    name: "sweep_retention",
    everySeconds: 10 * minuteSeconds,
    async run() {
      for (const rule of rules) await removeOldRows(db, rule, clock.now());
    },
  };
}
