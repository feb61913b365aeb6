export const platformCountry = "DE";

const euroArea = "AT BE BG CY DE EE ES FI FR GR HR IE IT LT LU LV MT NL PT SI SK".split(" ");

/** The EEA, the UK, Switzerland, the US and Canada, with their currencies. */
const transferRegion: Record<string, string> = {
  ...Object.fromEntries(euroArea.map((country) => [country, "eur"])),
  CA: "cad",
  CH: "chf",
  CZ: "czk",
  DK: "dkk",
  GB: "gbp",
  HU: "huf",
  IS: "isk",
  LI: "chf",
  NO: "nok",
  PL: "pln",
  RO: "ron",
  SE: "sek",
  US: "usd",
};

const elsewhere = {
  AE: "aed",
  AU: "aud",
  BR: "brl",
  HK: "hkd",
  IN: "inr",
  JP: "jpy",
  MX: "mxn",
  MY: "myr",
  NZ: "nzd",
  SG: "sgd",
  TH: "thb",
};

export const defaultCurrencies = new Map(Object.entries({ ...transferRegion, ...elsewhere }));

/** Whether the platform can send money there without the account being the merchant. */
export const isInTransferRegion = (country = "") => Object.hasOwn(transferRegion, country);
