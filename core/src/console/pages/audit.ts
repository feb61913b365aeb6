import { auditActions } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { money } from "@moneyspine/money";
import { choiceFilter, datedFilters, through, type List } from "../view/list.ts";
import { namesFor } from "../view/names.ts";
import { textFilter } from "../view/page.ts";
import { words } from "../view/parts.ts";

const directions = { in: "To us", out: "From us" };

export const auditList: List = {
  nouns: ["audit record"],
  filters: datedFilters(
    choiceFilter("action", auditActions.toSorted(), "What"),
    { ...textFilter("actor", "Who"), placeholder: "console:finance" },
    { name: "direction", label: "Money", choices: { "": "Any", ...directions } },
  ),
  headers: ["When", "Who", "What", "Subject", "Reason", "Direction", "Amount"],
  read: through(api.listAuditRecords, async (records, desk) => {
    const named = await namesFor(
      desk,
      records.map((record) => record.subject_id),
    );
    return records.map(({ amount_minor: amountMinor, currency, ...record }) => [
      record.recorded_at,
      record.actor,
      words(record.action),
      named(record.subject_id),
      record.reason,
      record.direction && directions[record.direction],
      amountMinor !== null && currency !== null && money(amountMinor, currency),
    ]);
  }),
};
