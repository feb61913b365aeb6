import { Refusal } from "@moneyspine/contract";
import { sku as skuField } from "@moneyspine/contract/api";
import { isCurrency, money, readDecimal, toDecimal } from "@moneyspine/money";
import { CsvError, parse } from "csv-parse/sync";
import { one } from "../../platform/database/pool.ts";
import type { ListedPrice } from "../../stripe/prices.ts";

export interface PriceRow {
  line: number;
  price: ListedPrice;
  /** From a `sku` in the price's metadata. */
  sku: string | undefined;
  /** It has no amount, and the file does not say that it is tiered. It is neither imported nor compared. */
  isSkipped: boolean;
}

const refuse = (line: number, message: string) => Refusal.ofField("invalid_file", `line ${line}`, message);
const columnName = (written: string) => written.toLowerCase().replaceAll(/[^a-z]/g, "");

const required = {
  priceid: "Price ID",
  productid: "Product ID",
  amount: "Amount",
  currency: "Currency",
  interval: "Interval",
};

/** Reads the price export of Stripe's Dashboard, also after a spreadsheet has saved it again. */
export function readPriceFile(text: string): PriceRow[] {
  const lines = text.split(/\r\n|\n|\r/);
  const headerAt = lines.findIndex(
    (line) => /price.?id/i.test(line) && /[,;\t|]/.test(line) && /currency|amount/i.test(line),
  );
  const header = lines[headerAt];
  if (header === undefined)
    throw Refusal.ofField(
      "invalid_file",
      "file",
      "has no header row with Price ID, Amount and Currency. It has to be CSV in UTF-8.",
    );
  const delimiter = one(
    [",", ";", "\t", "|"].toSorted((left, right) => header.split(right).length - header.split(left).length),
  );

  const [head, ...records] = readRecords(lines.slice(headerAt).join("\n"), delimiter, headerAt);
  const columns = head?.cells.map(columnName) ?? [];
  for (const [name, title] of Object.entries(required)) {
    if (columns.filter((column) => column === name).length !== 1)
      throw refuse(headerAt + 1, `must have the column ${title} exactly once`);
  }

  const rows = records
    .filter(({ cells }) => cells.map(columnName).join() !== columns.join())
    .map(({ cells, line }) => {
      if (cells.slice(columns.length).some(Boolean))
        throw refuse(line, "has more cells than the header. An amount with a comma may have lost its quotes.");
      return toRow(line, (name) => cells[columns.indexOf(name)] ?? "");
    });
  const firstLines = new Map<string, number>();
  for (const { line, price } of rows) {
    if (firstLines.has(price.id)) throw refuse(line, `repeats ${price.id} from line ${firstLines.get(price.id)}`);
    firstLines.set(price.id, line);
  }
  return rows;
}

function readRecords(text: string, delimiter: string, skippedLines: number) {
  const records: { cells: string[]; line: number }[] = [];
  try {
    parse(text, {
      delimiter,
      bom: true,
      trim: delimiter !== "\t",
      relax_column_count: true,
      relax_quotes: true,
      on_record(cells: string[], { lines }) {
        if (cells.some((cell) => cell.trim()))
          records.push({ cells: cells.map((cell) => cell.trim()), line: skippedLines + lines });
        return null;
      },
    });
  } catch (error) {
    throw error instanceof CsvError
      ? refuse(skippedLines + Number(error.lines), "has a quotation mark that is not closed or is out of place")
      : error;
  }
  return records;
}

function toRow(line: number, cell: (column: string) => string): PriceRow {
  const [id, stripeProductId, currency] = [cell("priceid"), cell("productid"), cell("currency").toUpperCase()];
  const [interval, count] = [cell("interval").toLowerCase(), cell("intervalcount").replace(/[.,]0+$/, "") || "1"];
  const shown = (value: string) => JSON.stringify(value.slice(0, 60));
  if (![id, stripeProductId].every((value) => /^(?!\.\.?$)[\w.-]{1,255}$/.test(value)))
    throw refuse(line, `has no usable Price ID and Product ID: ${shown(id)}, ${shown(stripeProductId)}`);
  if (!isCurrency(currency)) throw refuse(line, `has the unknown currency ${shown(currency)}`);
  if (!/^(day|week|month|year|)$/.test(interval)) throw refuse(line, `has the unknown interval ${shown(interval)}`);
  if (!/^[1-9]\d{0,3}$/.test(count))
    throw refuse(line, `has the interval count ${shown(count)}, which is no whole number`);

  const sku = cell("skumetadata") || undefined;
  if (!skuField.optional().safeParse(sku).success) throw refuse(line, `has the unusable SKU ${shown(String(sku))}`);

  const written = cell("amount");
  const amount = written === "" ? null : readDecimal(written, currency);
  if (amount === undefined)
    throw refuse(
      line,
      `has the amount ${shown(written)}, which is unclear in ${currency}. Write it as ${toDecimal(money(159_999n, currency))} is.`,
    );
  return {
    line,
    sku,
    isSkipped: amount === null && cell("billingscheme").toLowerCase() !== "tiered",
    price: {
      id,
      stripeProductId,
      currency,
      amountMinor: amount?.amountMinor ?? null,
      cadence: interval ? `${count} ${interval}` : null,
    },
  };
}
