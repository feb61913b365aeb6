/** Every error code of the API, with its HTTP status and title. A code never changes its meaning. */
export const errorCodes = {
  invalid_event: [400, "The body is not a Stripe event"],
  invalid_request: [400, "The request is not valid"],
  invalid_signature: [401, "The Stripe signature is missing, stale or wrong"],
  unauthorized: [401, "The API key or token is missing or not valid"],
  forbidden: [403, "The caller may not do this"],
  not_found: [404, "There is no such resource"],
  already_checked_in: [409, "The ticket has been checked in"],
  already_decided: [409, "The payment or refund has been decided otherwise"],
  already_linked: [409, "The Stripe id and the record cannot be linked"],
  amount_changed: [409, "The amount is not the one that was expected"],
  capability_untested: [409, "Charging saved cards has not passed its test or is switched off"],
  checkout_closed: [409, "The checkout is no longer open"],
  customer_in_use: [409, "The customer has business that is still open"],
  event_already_processed: [409, "The event is already processed"],
  event_not_on_sale: [409, "The event is not on sale"],
  gift_claimed: [409, "The gift has been claimed"],
  invoice_unpaid: [409, "The subscription has an unpaid invoice"],
  no_endpoint: [409, "No active webhook endpoint takes this event"],
  no_saved_card: [409, "The customer has no saved card"],
  more_than_owed: [409, "The amount is more than is owed"],
  not_classifiable: [409, "The balance transaction belongs to one of our own payments"],
  nothing_to_refund: [409, "Nothing is left to refund"],
  order_already_attached: [409, "The order belongs to another customer"],
  order_not_paid: [409, "The order has not been paid"],
  order_not_pending: [409, "The order is no longer pending"],
  out_of_stock: [409, "There is not enough stock"],
  transfer_unanswered: [409, "A transfer to the seller has not ended yet"],
  payment_disputed: [409, "The payment is disputed"],
  period_closed: [409, "The period is closed"],
  period_not_over: [409, "The period has not ended"],
  price_changed: [409, "The price has changed since the checkout was opened"],
  read_only: [409, "This database only reads from Stripe"],
  refund_too_large: [409, "The refund is more than is left"],
  seller_not_ready: [409, "The seller's Stripe account is not ready"],
  stock_below_held: [409, "Open orders hold more stock than this"],
  ticket_void: [409, "The ticket is void"],
  too_many_endpoints: [409, "There are too many active webhook endpoints"],
  too_many_pending_orders: [409, "The customer has too many unpaid orders"],
  order_limit_reached: [409, "The order takes more stock or seats than one buyer may"],
  too_many_subscriptions: [409, "The customer has as many subscriptions as are allowed"],
  top_up_limit_reached: [409, "The top-up would pass the limit for 24 hours"],
  trial_used: [409, "The customer has had their trial"],
  wallet_insufficient: [409, "The wallet has too little available credit"],
  wrong_provider: [409, "The order or refund is paid another way"],
  body_too_large: [413, "The body is too large"],
  unsupported_media_type: [415, "The body must be JSON"],
  account_code_missing: [422, "An account has no code or name for the export"],
  amount_not_chargeable: [422, "The amount cannot be charged"],
  code_refused: [422, "The code cannot be redeemed"],
  currency_mismatch: [422, "The currency is not the order's"],
  currency_not_offered: [422, "The product has no price in this currency"],
  customer_erased: [422, "The customer has been erased"],
  customer_required: [422, "A guest cannot do this"],
  exchange_rate_missing: [422, "An exchange rate is missing"],
  format_cannot_hold: [422, "The format cannot hold this data"],
  idempotency_key_reused: [422, "The idempotency key was used with other parameters"],
  invalid_file: [422, "The file cannot be read"],
  invalid_line: [422, "The line cannot be priced"],
  invalid_vat_id: [422, "The VAT id is missing or not valid"],
  not_refundable_so: [422, "The refund cannot be made in this way"],
  promotion_refused: [422, "The promotion code cannot be used"],
  provider_refused: [422, "The payment provider refused the request"],
  referral_refused: [422, "The referral code cannot be used"],
  return_url_not_allowed: [422, "The return URL is not on the allow-list"],
  seller_unreachable: [422, "Stripe cannot transfer to the seller's country"],
  tax_rate_missing: [422, "The product has no tax rate for the buyer's country"],
  top_up_out_of_range: [422, "The top-up is too small or too large"],
  unknown_product: [422, "No product on sale has this SKU"],
  unknown_seller: [422, "There is no such seller"],
  unmapped_price: [422, "The Stripe price is mapped to no plan"],
  rate_limited: [429, "Too many requests"],
  event_not_applied: [500, "The event was recorded but not yet applied"],
  event_not_recorded: [500, "The event could not be recorded"],
  internal_error: [500, "Something went wrong on the server"],
  maintenance: [503, "New orders are stopped for maintenance"],
  provider_unavailable: [503, "The payment provider did not answer"],
  unavailable: [503, "The service cannot answer right now"],
} as const;
export type ErrorCode = keyof typeof errorCodes;

export interface FieldError {
  /** The path of the field, such as `lines.0.quantity`. */
  field: string;
  message: string;
}

/**
 * A request that is turned down for a reason the caller can act on.
 *
 * @example throw Refusal.ofField("unknown_product", "lines.0.sku", "no product on sale has this SKU");
 */
export class Refusal extends Error {
  override name = "Refusal";
  readonly code: ErrorCode;
  readonly status: number;
  readonly errors: readonly FieldError[];

  constructor(code: ErrorCode, detail?: string, errors: readonly FieldError[] = []) {
    const [status, title] = errorCodes[code];
    super(detail ?? `${title}.`);
    this.code = code;
    this.status = status;
    this.errors = errors;
  }

  static ofField(code: ErrorCode, field: string, message: string): Refusal {
    return Refusal.ofFields(code, [{ field, message }]);
  }

  static ofFields(code: ErrorCode, errors: readonly FieldError[]): Refusal {
    return new Refusal(code, errors.map(({ field, message }) => `${field}: ${message}`).join("; "), errors);
  }
}

/** The refusal as an RFC 9457 problem document. */
export function problemDocument({ code, status, message, errors }: Refusal): string {
  return JSON.stringify({
    type: `urn:moneyspine:problem:${code}`,
    title: errorCodes[code][1],
    status,
    code,
    detail: message,
    errors,
  });
}

export const problemMediaType = "application/problem+json";

export function problemResponse(refusal: Refusal): Response {
  const headers = new Headers({ "content-type": problemMediaType });
  if (refusal.code === "unauthorized") headers.set("www-authenticate", "Bearer");
  // The rest of the body is not read, so the connection cannot carry another request.
  if (refusal.status === 413) headers.set("connection", "close");
  if (refusal.status === 429) headers.set("retry-after", "60");
  if (refusal.status === 503) headers.set("retry-after", "5");
  return new Response(problemDocument(refusal), { status: refusal.status, headers });
}
