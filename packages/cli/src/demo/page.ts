import { html } from "hono/html";

export const demoLayout = (content: ReturnType<typeof html>) =>
  html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>Moneyspine demo shop</title>
        <link rel="stylesheet" href="/shop.css" />
      </head>
      <body>
        <main>${content}</main>
      </body>
    </html>`;

export const shopPage = (edgeUrl: string) =>
  demoLayout(
    html`<script type="module" src="/shop.js" id="script" data-edge="${edgeUrl}"></script>
      <header>
        <h1>Demo shop</h1>
        <label>
          Deliver to
          <select id="country">
            <option value="DE" data-currency="EUR">Germany</option>
            <option value="FR" data-currency="EUR">France</option>
            <option value="US" data-currency="USD">United States</option>
          </select>
        </label>
      </header>
      <p>No real money moves here. This page talks to the Worker with a customer token, as yours would.</p>
      <p id="message" role="status"></p>
      <ul id="products" class="cards"></ul>
      <div class="cards">
        <section class="card" id="wallet"></section>
        <section class="card" id="membership"></section>
      </div>
      <h2>Your orders</h2>
      <ul id="orders" class="cards"></ul>
      <p id="older"></p>
      <p><a href="/creator">Sell tickets as a creator</a></p>`,
  );

export const shopStyle = `
* { box-sizing: border-box; }
body { font: 16px/1.5 system-ui, sans-serif; color: #1c2330; background: #f6f7f9; max-width: 56rem; margin: 1rem auto; padding: 0 1rem; overflow-wrap: anywhere; }
header, .spread { display: flex; flex-wrap: wrap; align-items: baseline; justify-content: space-between; gap: 0 1rem; }
a { color: #1f5f4a; }
#message { position: sticky; top: .5rem; z-index: 1; }
#message:not(:empty) { padding: .75rem 1rem; border-left: 4px solid; border-radius: 6px; box-shadow: 0 2px 8px #0003; }
.good { color: #14664b; background: #e3f4ec; }
.wait { color: #7a5200; background: #fdf2d5; }
.bad { color: #a3231b; background: #fcebe9; }
.cards { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(16rem, 100%), 1fr)); gap: 1rem; padding: 0; list-style: none; }
#orders { grid-template-columns: minmax(0, 1fr); }
.card { display: flex; flex-direction: column; gap: .5rem; padding: 1rem; border: 1px solid #d9dde4; border-radius: 8px; background: #fff; }
.card > * { margin: 0; }
.card h2, .card h3 { margin: 0; font-size: 1.1rem; }
.status { padding: 0 .6rem; border-radius: 1rem; }
.actions { display: flex; flex-wrap: wrap; align-items: center; gap: .5rem; margin-top: auto; }
.actions:empty { display: none; }
button, select, input { font: inherit; max-width: 100%; min-height: 2.75rem; padding: .4rem .8rem; border: 1px solid #1f5f4a; border-radius: 6px; }
button { color: #fff; background: #1f5f4a; cursor: pointer; }
button.plain { color: #1f5f4a; background: #fff; }
button:disabled { color: #566273; background: #e9edf1; border-color: #d9dde4; cursor: default; }
[aria-busy=true] button { opacity: .6; cursor: progress; }
`;
