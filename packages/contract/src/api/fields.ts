import { isCurrency, percentPattern, percentToPpm, ppmToPercent } from "@moneyspine/money";
import { z } from "zod";
import { externalIdPattern } from "../buyer-token.ts";

// In each codec here the input is the JSON on the wire and the output is the value inside the core.

const toBigint = { decode: BigInt, encode: Number };

/** An amount in an answer. It is written exactly, however large. */
export const minor = z.codec(z.int(), z.bigint(), toBigint);

export const maxAmountMinor = 999_999_999_999;
/** An amount in a request. */
export const priceMinor = z.codec(
  z.number().min(0, { abort: true }).max(maxAmountMinor, { abort: true }).int({ abort: true }),
  z.bigint(),
  toBigint,
);

export const positiveMinor = priceMinor.refine((amountMinor) => amountMinor > 0n, "must be more than 0");

export const signedMinor = z
  .codec(
    z.number().min(-maxAmountMinor, { abort: true }).max(maxAmountMinor, { abort: true }).int({ abort: true }),
    z.bigint(),
    toBigint,
  )
  .refine((amountMinor) => amountMinor !== 0n, "must not be 0");

export const instant = z.codec(
  z.iso.datetime({ offset: true, abort: true }),
  z
    .date()
    .min(new Date("1970-01-01T00:00:00Z"), "must be in 1970 or later")
    .max(new Date("9999-01-01T00:00:00Z"), "must be before the year 9999"),
  { decode: (written) => new Date(written), encode: (date) => date.toISOString() },
);

export const percent = z
  .string()
  .regex(percentPattern, 'must be a decimal string from "0" to "100", such as "19" or "8.875"')
  .overwrite((written) => (percentPattern.test(written) ? ppmToPercent(percentToPpm(written)) : written));

export const currency = z.string().refine(isCurrency, "must be an upper-case ISO 4217 code, such as EUR");
export const country = z.string().regex(/^[A-Z]{2}$/, "must be an upper-case ISO 3166-1 code, such as DE");

// RFC 5321's mailbox, with the characters beyond ASCII that RFC 6531 adds. A domain with no dot is a slip of the hand.
const beyondAscii = String.raw`[^\p{ASCII}\p{Cc}\p{Cs}\p{Z}]`;
const atom = String.raw`(?:[\w!#$%&'*+/=?^\x60{|}~-]|${beyondAscii})+`;
const quoted = String.raw`"(?:[ !#-\[\]-~]|\\[ -~]|${beyondAscii})+"`;
const label = `(?!-)(?:[A-Za-z0-9-]|${beyondAscii})+`;
const addressLiteral = String.raw`\[(?:\d{1,3}(?:\.\d{1,3}){3}|IPv6:[\dA-Fa-f:.]+)\]`;
const mailbox = new RegExp(
  String.raw`^(?:${atom}(?:\.${atom})*|${quoted})@(?:${label}(?:\.${label})+|${addressLiteral})$`,
  "u",
);

export const email = z
  .string()
  .max(254, { abort: true })
  .refine((address) => mailbox.test(address), "must be an email address, such as ada@example.com")
  .meta({ format: "idn-email" });

export const locale = z.string().regex(/^[a-z]{2,3}(-[A-Za-z0-9]{2,8}){0,3}$/, "must be a language tag, such as pt-BR");

// PostgreSQL cannot store NUL, and UTF-8 cannot carry half a surrogate pair.
const storable = (maxLength: number) =>
  z
    .string()
    .max(maxLength)
    .refine((value) => value.isWellFormed() && !value.includes("\0"), "must not hold NUL or a lone surrogate");

/** People's text: anything that can be stored, and not blank. */
export const text = (maxLength: number) => storable(maxLength).regex(/\S/, "must not be blank");

export const externalId = z
  .string()
  .refine(
    (value) => externalIdPattern.test(value),
    "must be 1 to 255 characters, without control characters or a space at either end",
  );

export const sku = z.string().regex(/^[A-Za-z0-9][\w.:-]{0,99}$/, "must be 1 to 100 letters, digits or _ . : -");

export const prefixedId = (prefix: string) =>
  z.string().regex(new RegExp(`^${prefix}_\\w{1,250}$`), `must be an id that starts with ${prefix}_`);

export const ledgerId = (prefix: string) =>
  z.string().regex(new RegExp(`^${prefix}_\\d{15}$`), `must be an id that starts with ${prefix}_`);

/** The path of a customer or a seller. */
export const partyParams = z.object({ external_id: externalId });

export const metadata = z.preprocess(
  (entries: Record<string, string>, context) => {
    // A record would drop this key without a word.
    if (Object.hasOwn(Object(entries) as object, "__proto__")) {
      context.addIssue({ code: "custom", path: ["__proto__"], message: "is not a valid key" });
    }
    return entries;
  },
  z.record(text(40), storable(500)).refine((entries) => Object.keys(entries).length <= 50, "must have at most 50 keys"),
);

export const httpUrl = text(2000).refine((value) => {
  const url = URL.parse(value);
  return url !== null && /^https?:$/.test(url.protocol) && url.username === "" && url.password === "";
}, "must be an http or https URL without a user name or password");

export const reason = text(500);

export const pageQuery = {
  limit: z.coerce.number<string>().int().min(1).max(100).default(25),
  cursor: z
    .string()
    .regex(/^[\w.:-]{1,255}$/, "must be the next_cursor of an earlier page")
    .optional(),
};

export const page = <Item extends z.ZodType>(item: Item) =>
  z.object({ data: z.array(item), next_cursor: z.string().nullable(), total_count: z.int().optional() });

export const Amount = z.object({ currency: z.string(), amount_minor: minor }).meta({ id: "Amount" });

export const Link = z.object({ url: z.string() }).meta({ id: "Link" });

export const promotionCode = text(100).trim().toUpperCase();
