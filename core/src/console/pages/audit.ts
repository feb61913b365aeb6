import * as api from "@moneyspine/contract/api";
import { html } from "hono/html";
import type { PageMaker } from "../view/layout.ts";
import { idLink, olderLink, words } from "../view/parts.ts";

export const auditPage: PageMaker = async ({ ask, table }, { query }) => {
  const page = await ask(api.listAuditRecords, { query });
  const rows = page.data.map((record) => [
    record.recorded_at,
    record.actor,
    words(record.action),
    idLink(record.subject_id),
    record.reason,
  ]);
  return {
    title: "Audit trail",
    body: html`${table(["When", "Who", "What", "Subject", "Reason"], rows)}${olderLink("/audit", query, page)}`,
  };
};
