import { Invoice } from "@moneyspine/contract/api";
import { toJson } from "../platform/json.ts";

/** The same document with a space for each control character, which XML cannot hold and a font cannot draw. */
export const plainText = (invoice: Invoice): Invoice =>
  Invoice.parse(
    JSON.parse(toJson(invoice), (_key, value: unknown) =>
      typeof value === "string" ? value.replaceAll(/[\p{Cc}\u2028\u2029\uFFFE\uFFFF]/gu, " ") : value,
    ),
  );
