import * as api from "@moneyspine/contract/api";
import { money } from "@moneyspine/money";
import { html } from "hono/html";
import { resolvePeriod } from "../../ledger/periods/period.ts";
import { sellerWithId } from "../../marketplace/search.ts";
import { validate } from "../../platform/http/input.ts";
import type { Desk } from "../desk.ts";
import { choicesOf, periodFields } from "../view/form.ts";
import { underFilters, type Download, type PageMaker, periodFileName } from "../view/page.ts";
import { words } from "../view/parts.ts";

async function statementCsv(
  { ask, db, clock, timeZone }: Desk,
  id: string,
  { currency, ...span }: Record<string, string>,
): Promise<Download> {
  const params = { external_id: (await sellerWithId(db, id)).externalId };
  const period = await resolvePeriod(db, validate(api.periodQuery, span, "query"), timeZone, clock.now());
  const content = await ask(api.getStatementCsv, { params, query: { currency, ...span, local_times: "true" } });
  return { fileName: periodFileName(`statement_${id}`, period), content };
}

export const statementFile: PageMaker = (desk, { id, query }) => statementCsv(desk, id, query);

export const statementPage: PageMaker = async (desk, request) => {
  const { id } = request;
  const { externalId, knownAs } = await sellerWithId(desk.db, id);
  const title = `Statement of ${knownAs}`;
  const { data: accounts } = await desk.ask(api.listLedgerAccounts, { query: { owner_id: id, limit: 100 } });
  const currencies = accounts.map(({ currency }) => currency);
  if (currencies[0] === undefined)
    return { title, body: html`<p class="card quiet">They have earned nothing yet.</p>` };

  const query = { currency: currencies[0], ...request.query };
  const fields = [{ name: "currency", label: "Currency", choices: choicesOf(currencies) }, ...periodFields];
  return underFilters(request, { title, fields }, async () => {
    if (request.wantsFile) return statementCsv(desk, id, query);
    const statement = await desk.ask(api.getStatement, { params: { external_id: externalId }, query });
    const figures = ["opening", "sales", "fees", "refunds", "disputes", "transfers", "other", "closing"] as const;
    return {
      body: desk.facts(
        Object.fromEntries(
          figures.map((figure) => [words(figure), money(statement[`${figure}_minor`], statement.currency)]),
        ),
      ),
    };
  });
};
