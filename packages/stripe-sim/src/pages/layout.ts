import { html } from "hono/html";

/** Markup in which every interpolated string has been escaped. */
export type Markup = ReturnType<typeof html>;

export function layout(title: string, content: Markup): Markup {
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <link rel="icon" href="data:," />
        <title>${title} · Stripe simulator</title>
        <style>
          body {
            margin: 0;
            font:
              16px/1.5 system-ui,
              sans-serif;
            color: #1a1f36;
            background: #f6f8fa;
          }
          header {
            padding: 0.5rem 1rem;
            text-align: center;
            background: #ffe9a8;
          }
          main {
            max-width: 28rem;
            margin: 2rem auto;
            padding: 0 1rem;
            overflow-wrap: anywhere;
          }
          table {
            width: 100%;
            border-collapse: collapse;
          }
          th,
          td {
            padding: 0.5rem 0;
            text-align: left;
            border-bottom: 1px solid #d8dee4;
          }
          td:last-child {
            text-align: right;
            white-space: nowrap;
          }
          form {
            display: grid;
            gap: 0.5rem;
            margin: 1.5rem 0;
          }
          button {
            padding: 0.75rem;
            font: inherit;
            background: white;
            border: 1px solid #8792a2;
            border-radius: 6px;
            cursor: pointer;
          }
          button[value="card"] {
            color: white;
            background: #1a1f36;
          }
          [role="alert"] {
            color: #b3093c;
          }
        </style>
      </head>
      <body>
        <header><strong>Stripe simulator.</strong> This is not Stripe, and no money moves.</header>
        <main>
          <h1>${title}</h1>
          ${content}
        </main>
      </body>
    </html>`;
}
