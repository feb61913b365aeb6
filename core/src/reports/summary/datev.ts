/** A DATEV Buchungsstapel, format 700, version 13. It is all ASCII, so it reads the same in DATEV's Windows-1252. */
import { Refusal, type AccountType } from "@moneyspine/contract";
import type * as api from "@moneyspine/contract/api";
import { currencyExponent, money, toDecimal } from "@moneyspine/money";
import type { z } from "zod";
import type { SummaryJournal } from "./journal.ts";

type Options = z.output<typeof api.getSummaryJournalCsv.query>;

/** Each row has two accounts. This one is the second in all of them, and so comes to its own line of the entry. */
export const datevContra = "stripe_clearing";

const numbered = (name: string, count: number) =>
  Array.from({ length: count }, (_, index) => `${name} - Art ${index + 1};${name} - Inhalt ${index + 1}`);

const columns = [
  "Umsatz (ohne Soll/Haben-Kz);Soll/Haben-Kennzeichen;WKZ Umsatz;Kurs;Basis-Umsatz;WKZ Basis-Umsatz;Konto",
  "Gegenkonto (ohne BU-Schluessel);BU-Schluessel;Belegdatum;Belegfeld 1;Belegfeld 2;Skonto;Buchungstext;Postensperre",
  "Diverse Adressnummer;Geschaeftspartnerbank;Sachverhalt;Zinssperre;Beleglink",
  ...numbered("Beleginfo", 8),
  "KOST1 - Kostenstelle;KOST2 - Kostenstelle;Kost-Menge;EU-Land u. UStID (Bestimmung);EU-Steuersatz (Bestimmung)",
  "Abw. Versteuerungsart;Sachverhalt L+L;Funktionsergaenzung L+L;BU 49 Hauptfunktionstyp;BU 49 Hauptfunktionsnummer",
  "BU 49 Funktionsergaenzung",
  ...numbered("Zusatzinformation", 20),
  "Stueck;Gewicht;Zahlweise;Forderungsart;Veranlagungsjahr;Zugeordnete Faelligkeit;Skontotyp;Auftragsnummer;Buchungstyp",
  "USt-Schluessel (Anzahlungen);EU-Land (Anzahlungen);Sachverhalt L+L (Anzahlungen);EU-Steuersatz (Anzahlungen)",
  "Erloeskonto (Anzahlungen);Herkunft-Kz;Buchungs GUID;KOST-Datum;SEPA-Mandatsreferenz;Skontosperre;Gesellschaftername",
  "Beteiligtennummer;Identifikationsnummer;Zeichnernummer;Postensperre bis;Bezeichnung SoBil-Sachverhalt",
  "Kennzeichen SoBil-Buchung;Festschreibung;Leistungsdatum;Datum Zuord. Steuerperiode;Faelligkeit;Generalumkehr (GU)",
  "Steuersatz;Land;Abrechnungsreferenz;BVV-Position;EU-Land u. UStID (Ursprung);EU-Steuersatz (Ursprung);Abw. Skontokonto",
].flatMap((part) => part.split(";"));

const digitsOf = (written: string) => written.replaceAll(/\D/g, "");

/** A row's date has no year, so a file cannot leave the fiscal year that its header names. */
function headerOf({ period, currency, entries }: SummaryJournal, options: Options, now: Date): string {
  const { consultant, client, fiscal_year_start: firstMonth } = options;
  if (consultant === undefined || client === undefined)
    throw Refusal.ofField("invalid_request", consultant === undefined ? "consultant" : "client", "is needed for DATEV");
  const { through } = period;
  const from = period.from ?? entries[0]?.date ?? through;
  const year = Number(through.slice(0, 4)) - (Number(through.slice(5, 7)) < firstMonth ? 1 : 0);
  const yearStart = `${year}-${String(firstMonth).padStart(2, "0")}-01`;
  if (from < yearStart)
    throw new Refusal(
      "format_cannot_hold",
      `A DATEV file covers one fiscal year, and a new one starts on ${yearStart}.`,
    );
  return [
    `"EXTF";700;21;"Buchungsstapel";13;${digitsOf(now.toISOString())};;"RE";"";""`,
    `${consultant};${client};${digitsOf(yearStart)};${options.account_length};${digitsOf(from)};${digitsOf(through)}`,
    `"Moneyspine";"";1;0;0;"${currency}";;"";;;"";;;"";""`,
  ].join(";");
}

export function datevFile(
  journal: SummaryJournal,
  codeOf: (account: AccountType) => string,
  options: Options,
  now: Date,
): string {
  const { currency } = journal;
  if (currencyExponent(currency) > 2)
    throw new Refusal("format_cannot_hold", `DATEV allows two decimals, and ${currency} has more.`);
  function numberOf(account: AccountType): string {
    if (/^\d{1,9}$/.test(codeOf(account))) return codeOf(account);
    throw new Refusal(
      "account_code_missing",
      `DATEV needs a number for ${account}, and ACCOUNT_CODES has ${codeOf(account)}.`,
    );
  }

  const rows = journal.entries.flatMap(({ date, reference, description, lines }) =>
    lines
      .filter(({ account }) => numberOf(account) !== numberOf(datevContra))
      .map(({ account, debit_minor: debitMinor, credit_minor: creditMinor }) => {
        const [whole, cents = "00"] = toDecimal(money(debitMinor + creditMinor, currency)).split(".");
        const fields: Partial<Record<string, string>> = {
          "Umsatz (ohne Soll/Haben-Kz)": `${whole},${cents}`,
          "Soll/Haben-Kennzeichen": debitMinor > 0n ? '"S"' : '"H"',
          "WKZ Umsatz": `"${currency}"`,
          Konto: numberOf(account),
          "Gegenkonto (ohne BU-Schluessel)": numberOf(datevContra),
          Belegdatum: date.slice(8) + date.slice(5, 7),
          "Belegfeld 1": `"${reference.replaceAll("_", "-").slice(0, 36)}"`,
          Buchungstext: `"${`${description} ${account}`.slice(0, 60)}"`,
          Festschreibung: "0",
        };
        return columns.map((column) => fields[column] ?? "").join(";");
      }),
  );
  return [headerOf(journal, options, now), columns.join(";"), ...rows, ""].join("\r\n");
}
