type Cell = string | number | boolean | Date | null;

/** Control characters would let stored text redraw the terminal. */
export const printable = (text: string) => text.replaceAll(/[^\P{Cc}\n]/gu, "\uFFFD");

const written = (cell: Cell) => (cell instanceof Date ? cell.toISOString() : String(cell ?? "-")).replaceAll("\n", " ");

/** Columns padded to their widest cell. Those from `rightFrom` on are aligned right, as amounts are. */
export function table(header: string[], rows: Cell[][], { rightFrom = Infinity } = {}): string {
  const lines = [header, ...rows].filter((row) => row.length > 0).map((row) => row.map(written));
  const width = (column: number) => Math.max(...lines.map((line) => line[column]?.length ?? 0));
  const widths = lines[0]?.map((_, column) => width(column)) ?? [];
  const pad = (cell: string, column: number) => cell[column >= rightFrom ? "padStart" : "padEnd"](widths[column] ?? 0);
  return lines.map((line) => line.map(pad).join("  ").trimEnd()).join("\n");
}

/** A record as one name and value a line. */
export const fields = (record: Record<string, Cell>) => table([], Object.entries(record));

/** A reader that has had enough, as `head` soon has, is no failure. */
export async function untilReaderLeaves(writing: Promise<void>): Promise<void> {
  await writing.catch((error: unknown) => {
    if (Reflect.get(Object(error), "code") !== "EPIPE") throw error;
  });
}
