import { ProviderRefusal } from "../platform/failures.ts";

const isAboutEmail = (error: unknown) =>
  error instanceof ProviderRefusal && (error.code === "email_invalid" || /\bInvalid \w*email\b/i.test(error.message));

/**
 * Stripe takes fewer addresses than mail servers do, and does not say which. A buyer's address only fills in a form, so
 * a call that is refused for it is made again without it. A refusal made nothing, which makes a second key safe.
 */
export async function sendWithEmailIfTaken<T>(
  email: string | undefined,
  key: string,
  send: (email: string | undefined, key: string) => Promise<T>,
): Promise<T> {
  try {
    return await send(email, key);
  } catch (error) {
    if (email === undefined || !isAboutEmail(error)) throw error;
    return send(undefined, `${key}:no_email`);
  }
}
