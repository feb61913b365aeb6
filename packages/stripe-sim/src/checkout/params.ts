import { z } from "zod";
import { boolean, email, integer, metadata, text, url } from "../api/params.ts";
import { currencyCode } from "../balance/currencies.ts";
import { routingParams } from "../transfers/destination.ts";

const locales = `ar auto bg cs da de el en en-GB es es-419 et fi fil fr fr-CA he hi-IN hr hu id it ja ko lt lv ms mt nb
  nl pl pt pt-BR ro ru sk sl sv th tr vi zh zh-HK zh-TW`.split(/\s+/);

const excludableMethods =
  `acss_debit affirm afterpay_clearpay alipay alma amazon_pay au_becs_debit bacs_debit bancontact
  billie bizum blik boleto card cashapp crypto customer_balance eps fpx giropay grabpay ideal kakao_pay klarna konbini
  kr_card mb_way mobilepay multibanco naver_pay nz_bank_account oxxo p24 pay_by_bank payco paynow paypal paypay payto
  pix promptpay revolut_pay samsung_pay satispay scalapay sepa_debit sequra sofort sunbit swish twint upi
  us_bank_account wechat_pay wero zip`.split(/\s+/);

const priceData = z.strictObject({
  currency: currencyCode,
  product_data: z.strictObject({
    description: text().optional(),
    images: z.array(url).max(8).optional(),
    metadata: metadata.optional(),
    name: text(),
    tax_code: text().optional(),
  }),
  tax_behavior: z.enum(["exclusive", "inclusive", "unspecified"]).optional(),
  unit_amount: integer(z.int().min(0)),
});

const lineItem = z.strictObject({
  metadata: metadata.optional(),
  price: text().optional(),
  price_data: priceData.optional(),
  quantity: integer(z.int().min(1).max(999_999)),
  tax_rates: z.array(text()).max(10).optional(),
});

const message = z.strictObject({ message: text(1200) });

const paymentIntentData = routingParams.extend({
  capture_method: z.enum(["automatic", "automatic_async"]),
  description: text(1000),
  metadata,
  receipt_email: email,
  setup_future_usage: z.enum(["off_session", "on_session"]),
});

const invoiceData = z.strictObject({ description: text(1500), footer: text(), metadata });

export const sessionParams = z
  .strictObject({
    adaptive_pricing: z.strictObject({ enabled: boolean }),
    allowed_payment_method_types: z.array(z.enum([...excludableMethods, "link"])),
    cancel_url: url,
    client_reference_id: text(200),
    consent_collection: z.strictObject({ terms_of_service: z.enum(["none", "required"]) }),
    currency: currencyCode,
    custom_text: z
      .strictObject({ after_submit: message, submit: message, terms_of_service_acceptance: message })
      .partial(),
    customer: text(),
    customer_creation: z.enum(["always", "if_required"]),
    customer_email: email,
    excluded_payment_method_types: z.array(z.enum(excludableMethods)),
    expires_at: integer(),
    invoice_creation: z.strictObject({ enabled: boolean, invoice_data: invoiceData.partial().optional() }),
    line_items: z.array(lineItem).min(1).max(100),
    locale: z.enum(locales),
    managed_payments: z.strictObject({ enabled: boolean }).partial(),
    metadata,
    payment_intent_data: paymentIntentData.partial(),
    setup_intent_data: z.strictObject({ description: text(1000), metadata }).partial(),
    subscription_data: z.strictObject({ metadata, trial_period_days: integer(z.int().min(1).max(730)) }).partial(),
    ui_mode: z.literal("hosted_page"),
  })
  .partial()
  .extend({ mode: z.enum(["payment", "setup", "subscription"]), success_url: url });

export type SessionParams = z.output<typeof sessionParams>;
export type LineParams = z.output<typeof lineItem>;
