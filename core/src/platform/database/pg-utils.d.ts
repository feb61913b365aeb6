declare module "pg/lib/utils.js" {
  /** Writes a parameter as the driver does. */
  export function prepareValue(value: unknown): string | Buffer | null;
}
