import { buffer } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import type { Invoice } from "@moneyspine/contract/api";
import { plainText } from "../plain-text.ts";
import { wordingOf, type Wording } from "./wording.ts";

type Pdf = PDFKit.PDFDocument;

/** In points, on A4. */
const margin = 50;
const width = 495;
const gap = 8;
const columnWidths = [180, 42, 76, 66, 50, 81];

const styles = {
  title: { font: "bold", size: 22, colour: "#111827" },
  total: { font: "bold", size: 11, colour: "#111827" },
  strong: { font: "bold", size: 9, colour: "#111827" },
  body: { font: "regular", size: 9, colour: "#111827" },
  quiet: { font: "regular", size: 7.5, colour: "#555e6c" },
};

/** Text in a column. `x` counts from the left margin. */
interface Cell {
  x: number;
  width: number;
  align?: "right";
  texts: [style: keyof typeof styles, text: string | null][];
}

function styled(pdf: Pdf, style: keyof typeof styles): Pdf {
  const { font, size, colour } = styles[style];
  return pdf.font(font).fontSize(size).fillColor(colour);
}

const textsOf = (cell: Cell) => cell.texts.flatMap(([style, text]) => (text ? { style, text } : []));
const optionsOf = ({ width, align }: Cell) => ({ width, align, lineGap: 2 });

const heightOf = (pdf: Pdf, cells: readonly Cell[]) =>
  Math.max(
    ...cells.map((cell) =>
      textsOf(cell).reduce(
        (total, { style, text }) => total + styled(pdf, style).heightOfString(text, optionsOf(cell)),
        0,
      ),
    ),
  );

/** Starts a new page if this much does not fit, and says whether it did. */
function makeRoom(pdf: Pdf, height: number): boolean {
  const isFull = pdf.y + height > pdf.page.maxY();
  if (isFull) pdf.addPage();
  return isFull;
}

/** Writes cells side by side on one page, and moves below the tallest. */
function writeRow(pdf: Pdf, cells: readonly Cell[], spaceAfter = 0): void {
  const height = heightOf(pdf, cells);
  makeRoom(pdf, height);
  const top = pdf.y;
  for (const cell of cells) {
    pdf.y = top;
    for (const { style, text } of textsOf(cell)) styled(pdf, style).text(text, margin + cell.x, pdf.y, optionsOf(cell));
  }
  pdf.y = top + height + spaceAfter;
}

function rule(pdf: Pdf, colour: string, from = 0): void {
  const y = pdf.y + 2;
  pdf
    .moveTo(margin + from, y)
    .lineTo(margin + width, y)
    .lineWidth(0.5)
    .strokeColor(colour)
    .stroke();
  pdf.y = y + 5;
}

const inColumns = (columns: Cell["texts"][]): Cell[] =>
  columns.map((texts, index) => ({
    x: columnWidths.slice(0, index).reduce((total, each) => total + each, 0),
    width: columnWidths[index] ?? 0,
    ...(index > 0 && { align: "right" }),
    texts,
  }));

function writeHead(pdf: Pdf, number: string, { title, parties, facts }: Wording): void {
  const half = width / 2;
  writeRow(
    pdf,
    [
      {
        x: 0,
        width,
        texts: [
          ["title", title],
          ["total", number],
        ],
      },
    ],
    2 * gap,
  );
  for (const { label, value } of facts) {
    writeRow(pdf, [
      { x: 0, width: 90, texts: [["body", label]] },
      { x: 90, width: width - 90, texts: [["body", value]] },
    ]);
  }
  pdf.y += 2 * gap;
  const blocks = parties.map(({ label, name, lines }, index): Cell => ({
    x: index * half,
    width: half - 2 * gap,
    texts: [
      ["quiet", label],
      ["strong", name],
      ["body", lines.join("\n")],
    ],
  }));
  writeRow(pdf, blocks, 3 * gap);
}

function writeLines(pdf: Pdf, { header, rows }: Wording): void {
  for (const [index, { name, detail, figures }] of rows.entries()) {
    const cells = inColumns([
      [
        ["body", name],
        ["quiet", detail],
      ],
      ...figures.map((text): Cell["texts"] => [["body", text]]),
    ]);
    if (makeRoom(pdf, heightOf(pdf, cells) + (index === 0 ? 3 * gap : 0)) || index === 0) {
      writeRow(pdf, inColumns(header.map((text) => [["quiet", text]])));
      rule(pdf, styles.body.colour);
    }
    writeRow(pdf, cells);
    rule(pdf, "#e2e5ea");
  }
}

function writeSums(pdf: Pdf, { sums, total }: Wording): void {
  const from = columnWidths[0] ?? 0;
  const pair = (style: keyof typeof styles, label: string, value: string, valueWidth: number): Cell[] => [
    { x: from, width: width - from - valueWidth, texts: [[style, label]] },
    { x: width - valueWidth, width: valueWidth, align: "right", texts: [[style, value]] },
  ];
  const rows = sums.map(({ label, value, isPart }) => pair(isPart ? "quiet" : "body", label, value, 100));
  makeRoom(
    pdf,
    rows.reduce((height, row) => height + heightOf(pdf, row) + 2, 5 * gap),
  );
  pdf.y += gap / 2;
  for (const row of rows) writeRow(pdf, row, 2);
  rule(pdf, styles.body.colour, from);
  writeRow(pdf, pair("total", "Total", total, 220), 3 * gap);
}

function numberPages(pdf: Pdf, number: string): void {
  const { count } = pdf.bufferedPageRange();
  for (let page = 0; page < count; page++) {
    pdf.switchToPage(page);
    // Text below the margin would start another page.
    pdf.page.margins.bottom = 0;
    styled(pdf, "quiet").text(`${number}  ·  Page ${page + 1} of ${count}`, margin, pdf.page.height - 40, {
      width,
      align: "right",
    });
  }
}

const fontFile = (name: string) => fileURLToPath(import.meta.resolve(`dejavu-fonts-ttf/ttf/${name}.ttf`));

/** The same document always gives the same bytes. The font has the Latin, Greek and Cyrillic scripts. */
export async function invoicePdf(given: Invoice): Promise<Uint8Array<ArrayBuffer>> {
  const { default: PdfDocument } = await import("pdfkit");
  const invoice = plainText(given);
  const wording = wordingOf(invoice);
  const pdf = new PdfDocument({
    size: "A4",
    margins: { top: margin, left: margin, right: margin, bottom: 60 },
    bufferPages: true,
    lang: "en",
    info: {
      Title: `${wording.title} ${invoice.number}`,
      Author: invoice.issuer.name ?? "",
      CreationDate: invoice.issued_at,
    },
  });
  pdf.registerFont("regular", fontFile("DejaVuSans")).registerFont("bold", fontFile("DejaVuSans-Bold"));

  writeHead(pdf, invoice.number, wording);
  writeLines(pdf, wording);
  writeSums(pdf, wording);
  writeRow(pdf, [{ x: 0, width, texts: [["body", wording.notes.join("\n")]] }], 2 * gap);
  if (invoice.footer !== null) styled(pdf, "quiet").text(invoice.footer, margin, pdf.y, { width, lineGap: 2 });
  numberPages(pdf, invoice.number);
  pdf.end();
  return new Uint8Array(await buffer(pdf));
}
