import { expect, test } from "vitest";
import { line, openReceiver, openSandbox } from "../sandbox.fixture.ts";

const read = async (url: string | null | undefined) => (await fetch(String(url))).text();
const press = (url: string | null, action: string) =>
  fetch(String(url), { method: "POST", body: new URLSearchParams({ action }), redirect: "manual" });

test("the payment page says that it is a simulator, and escapes what users wrote", async () => {
  const { checkout } = await openSandbox();
  const { url } = await checkout({
    line_items: [line(2000, "jpy", "<b>Poster</b>")],
    cancel_url: "http://127.0.0.1/cart",
    consent_collection: { terms_of_service: "required" },
    custom_text: { terms_of_service_acceptance: { message: "<i>Agreed</i>" } },
  });
  const page = await read(url);
  for (const part of ["Stripe simulator", "&lt;b&gt;Poster", "&lt;i&gt;Agreed", "2000 JPY", ">Back<", "bank debit"]) {
    expect(page).toContain(part);
  }
  expect(page).not.toMatch(/<[bi]>|false|null/);
});

test("an excluded method has no button and cannot be used", async () => {
  const { checkout } = await openSandbox();
  const { url } = await checkout({ excluded_payment_method_types: ["sepa_debit"] });
  expect(await read(url)).not.toContain("bank debit");
  expect((await press(url, "delayed")).status).toBe(400);
});

test("a buyer is declined, pays, and is sent on after the webhooks", async () => {
  const { simulator, stripe, checkout } = await openSandbox({ autoDeliver: true });
  simulator.setEndpoint((await openReceiver()).endpoint);
  const { id, url } = await checkout({ success_url: "http://127.0.0.1/thanks?session={CHECKOUT_SESSION_ID}" });
  await press(url, "decline");
  expect(await read(url)).toContain("Your card was declined.");

  expect((await press(url, "card")).headers.get("Location")).toBe(`http://127.0.0.1/thanks?session=${id}`);
  expect(simulator.pending()).toEqual([]);
  await press(url, "card");
  const { data: charges } = await stripe.charges.list();
  expect(charges.map(({ status }) => status)).toEqual(["succeeded", "failed"]);
  expect(await read(charges[0]?.receipt_url)).toContain("20.00 EUR");
});
