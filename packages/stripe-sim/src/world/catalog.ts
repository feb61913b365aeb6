export interface Row {
  id: string;
  created?: number;
}

/** A table in order of creation, with look-ups. It is derived when first needed, and never saved. */
interface Catalog {
  rows: Row[];
  positions: Map<string, number>;
  byField: Map<string, Map<unknown, Row[]>>;
}

type Table<Item extends Row> = Record<string, Item>;

const catalogs = new WeakMap<Table<Row>, Catalog>();

export const createdAt = (row: Row | undefined) => row?.created ?? 0;

function catalogOf(table: Table<Row>): Catalog {
  let catalog = catalogs.get(table);
  if (!catalog) {
    const rows = Object.values(table).toSorted((left, right) => createdAt(left) - createdAt(right));
    catalog = { rows, positions: new Map(rows.map(({ id }, position) => [id, position])), byField: new Map() };
    catalogs.set(table, catalog);
  }
  return catalog;
}

/** The first index at which `isPast` holds, given that it holds at every later one too. */
export function bisect<Item>(items: readonly Item[], isPast: (item: Item) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isPast(items[middle] as Item)) high = middle;
    else low = middle + 1;
  }
  return low;
}

export function oldestFirst<Item extends Row>(table: Table<Item>): readonly Item[] {
  return catalogOf(table).rows as Item[];
}

/** Where a row stands in `oldestFirst`, or -1. */
export function positionIn(table: Table<Row>, id: string): number {
  return catalogOf(table).positions.get(id) ?? -1;
}

/** Oldest first. The field must never change, except from null and followed by `fileUnder`. */
export function rowsWith<Item extends Row>(table: Table<Item>, field: string, value: string): readonly Item[] {
  const { rows, byField } = catalogOf(table);
  if (!byField.has(field)) {
    byField.set(
      field,
      Map.groupBy(rows, (row): unknown => Reflect.get(row, field)),
    );
  }
  return (byField.get(field)?.get(value) ?? []) as Item[];
}

export function fileUnder(table: Table<Row>, row: Row, field: string): void {
  const groups = catalogs.get(table)?.byField.get(field);
  const value: unknown = Reflect.get(row, field);
  if (!groups || typeof value !== "string") return;
  const group = groups.get(value) ?? [];
  const position = positionIn(table, row.id);
  const index = bisect(group, ({ id }) => positionIn(table, id) >= position);
  if (group[index] !== row) group.splice(index, 0, row);
  groups.set(value, group);
}

export function addRow<Item extends Row>(table: Table<Item>, row: Item): void {
  table[row.id] = row;
  const catalog = catalogs.get(table);
  if (!catalog) return;
  // The base clock belongs to the caller, and may have gone back.
  if (createdAt(row) < createdAt(catalog.rows.at(-1))) return void catalogs.delete(table);
  catalog.positions.set(row.id, catalog.rows.push(row) - 1);
  for (const field of catalog.byField.keys()) fileUnder(table, row, field);
}

export function removeRow(table: Table<Row>, id: string): void {
  delete table[id];
  catalogs.delete(table);
}
