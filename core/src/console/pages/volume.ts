import { atLeastZero, money, sumOver } from "@moneyspine/money";
import { html } from "hono/html";
import { readVolume, type Volume } from "../../refunds/volume.ts";
import type { Desk } from "../desk.ts";
import { formatAmount } from "../view/formats.ts";
import { address, section, tabs, type Html } from "../view/parts.ts";

const figures = [
  { name: "sales", label: "Sales", tone: "in" },
  { name: "refunds", label: "Refunds", tone: "out" },
  { name: "commission", label: "Our commission", tone: "in" },
  { name: "stripe_fees", label: "Stripe's fees", tone: "out" },
] as const;

const views = { "30 days": address(""), "12 months": address("", { by: "month" }) };

export async function volumeSection(desk: Desk, by: string | undefined): Promise<Html> {
  const [view, unit, count] =
    by === "month" ? (["12 months", "month", 12] as const) : (["30 days", "day", 30] as const);
  const byCurrency = Map.groupBy(await readVolume(desk, desk.timeZone, unit, count), ({ currency }) => currency);
  const charts = [...byCurrency].map(([currency, series]) => {
    const rows = series
      .filter((step) => figures.some(({ name }) => step[name] !== 0n))
      .map((step) => [step.label, ...figures.map(({ name }) => money(step[name], currency))]);
    return html`<div class="columns charts">${figures.map((figure) => chart(figure, currency, series))}</div>
      <details>
        <summary>The figures in ${currency}</summary>
        ${desk.table(["When", ...figures.map(({ label }) => label)], rows.toReversed())}
      </details>`;
  });
  const nothing = html`<p class="card quiet">No money has moved in the last ${view}.</p>`;
  return section(`The last ${view}`, charts.length > 0 ? charts : nothing, tabs("Length of time", views, views[view]));
}

/** Each figure has a scale of its own, because fees would not show beside sales. */
function chart({ name, label, tone }: (typeof figures)[number], currency: string, series: Volume[]): Html {
  const written = (amountMinor: bigint) => formatAmount(money(amountMinor, currency));
  const peak = (sign: bigint) =>
    series.reduce((most, step) => (sign * step[name] > most ? sign * step[name] : most), 0n);
  const height = (amountMinor: bigint) => Number((amountMinor * 1000n) / (peak(1n) + peak(-1n) || 1n));
  const axis = 1000 - height(peak(-1n));
  const bars = series.map(
    ({ label: when, [name]: amountMinor }, index) =>
      html`<rect
        class="${tone}"
        x="${index * 10 + 1}"
        width="8"
        y="${axis - height(atLeastZero(amountMinor))}"
        height="${Math.abs(height(amountMinor))}"
      >
        <title>${when}: ${written(amountMinor)}</title>
      </rect>`,
  );
  return html`<figure class="card chart stack">
    <figcaption>
      <span class="quiet">${label}</span>
      <p class="headline">${written(sumOver(series, (step) => step[name]))}</p>
    </figcaption>
    <svg
      viewBox="0 -5 ${series.length * 10} 1010"
      preserveAspectRatio="none"
      role="img"
      aria-label="${label} in ${currency}, with a peak of ${written(peak(1n))}"
    >
      ${bars}
      <line x2="${series.length * 10}" y1="${axis}" y2="${axis}" />
    </svg>
    <p class="spread quiet"><span>${series[0]?.label}</span><span>Peak ${written(peak(1n))}</span></p>
  </figure>`;
}
