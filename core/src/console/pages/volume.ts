import { money, sumOver } from "@moneyspine/money";
import { html } from "hono/html";
import { readVolume, type DailyVolume } from "../../refunds/volume.ts";
import type { Desk } from "../desk.ts";
import { formatAmount } from "../view/formats.ts";
import type { Html } from "../view/parts.ts";

const days = 30;

export async function volumeCharts(desk: Desk): Promise<Html> {
  const byCurrency = [...Map.groupBy(await readVolume(desk, desk.timeZone, days), ({ currency }) => currency)];
  if (byCurrency.length === 0) return html`<p class="card quiet">No money has moved in the last ${days} days.</p>`;
  return html`<div class="columns">${byCurrency.map(([currency, series]) => chart(desk, currency, series))}</div>`;
}

/** Receipts rise from the line and refunds hang below it, on one scale. */
function chart({ table }: Desk, currency: string, series: DailyVolume[]): Html {
  const written = (amountMinor: bigint) => formatAmount(money(amountMinor, currency));
  const peak = (side: "receivedMinor" | "refundedMinor") =>
    series.reduce((most, day) => (day[side] > most ? day[side] : most), 0n);
  const height = (amountMinor: bigint) =>
    Number((amountMinor * 1000n) / (peak("receivedMinor") + peak("refundedMinor") || 1n));
  const axis = height(peak("receivedMinor"));
  const bars = series.map(
    ({ day, receivedMinor, refundedMinor }, index) =>
      html`<g>
        <title>${day}: ${written(receivedMinor)} received, ${written(refundedMinor)} refunded</title>
        <rect
          class="in"
          x="${index * 10 + 1}"
          width="8"
          y="${axis - height(receivedMinor)}"
          height="${height(receivedMinor)}"
        />
        <rect class="out" x="${index * 10 + 1}" width="8" y="${axis}" height="${height(refundedMinor)}" />
      </g>`,
  );
  const rows = series
    .filter((day) => day.receivedMinor + day.refundedMinor > 0n)
    .map((day) => [day.day, money(day.receivedMinor, currency), money(day.refundedMinor, currency)]);
  return html`<figure class="card chart stack">
    <figcaption class="spread">
      <span
        ><strong>${written(sumOver(series, (day) => day.receivedMinor))}</strong> received,
        <strong>${written(sumOver(series, (day) => day.refundedMinor))}</strong> refunded</span
      >
      <span class="quiet">Best day ${written(peak("receivedMinor"))}</span>
    </figcaption>
    <svg
      viewBox="0 -5 ${days * 10} 1010"
      preserveAspectRatio="none"
      role="img"
      aria-label="${currency} received and refunded each day"
    >
      ${bars}
      <line x2="${days * 10}" y1="${axis}" y2="${axis}" />
    </svg>
    <p class="spread quiet"><span>${series[0]?.day}</span><span>Today</span></p>
    <details>
      <summary>Figures</summary>
      ${table(["Day", "Received", "Refunded"], rows.toReversed())}
    </details>
  </figure>`;
}
