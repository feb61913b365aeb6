import { Refusal } from "@moneyspine/contract";
import { html } from "hono/html";
import type { Period } from "../../ledger/periods/period.ts";
import type { Desk } from "../desk.ts";
import { controls, hidden, type Field } from "./form.ts";
import type { Cell } from "./formats.ts";
import { words, type Html } from "./parts.ts";

export interface Page {
  title: string;
  /** Beside the title. */
  status?: Html;
  buttons?: Cell[];
  body: Html;
  /** If its form was refused. */
  httpStatus?: number;
}

export interface Download {
  fileName: string;
  mediaType?: string;
  content: string | Uint8Array<ArrayBuffer> | ReadableStream;
}

export interface PageRequest {
  /** Below `/console`. */
  path: string;
  id: string;
  query: Record<string, string>;
  /** The form was sent with its download button. */
  wantsFile: boolean;
}

export type PageMaker = (desk: Desk, request: PageRequest) => Promise<Page | Download | { redirect: string }>;

interface Filtered extends Omit<Page, "body"> {
  fields: Field[];
  above?: Html;
  submit?: Html;
}

const showOrDownload = html`<button class="primary">Show</button
  ><button name="download" value="yes">Download CSV</button>`;

/**
 * A page under a form that chooses what it shows. The download is a button of the same form, so the file always has
 * what the fields say. A parameter that has no field goes along unseen.
 */
export async function underFilters(
  { query }: PageRequest,
  { fields, above, submit = showOrDownload, ...page }: Filtered,
  read: () => Promise<(Partial<Page> & { body: Html }) | Download>,
): Promise<Page | Download> {
  const kept = Object.entries(query).filter(([name]) => name !== "cursor" && !fields.some((own) => own.name === name));
  const form = (refusal?: Refusal) =>
    html`${above}
      <form class="card inline">
        ${controls(fields, query, refusal)}${hidden(Object.fromEntries(kept))}
        <div class="buttons">${submit}</div>
      </form>`;
  try {
    const result = await read();
    return "fileName" in result ? result : { ...page, ...result, body: html`${form()}${result.body}` };
  } catch (error) {
    if (!(error instanceof Refusal) || error.status >= 500 || error.code === "not_found") throw error;
    return { ...page, body: form(error), httpStatus: error.status };
  }
}

export const textFilter = (name: string, label = words(name)): Field => ({ name, label, optional: true });

export const periodFileName = (name: string, { from, through }: Period, extension = "csv") =>
  `${name}_${from ?? "start"}_${through}.${extension}`;
