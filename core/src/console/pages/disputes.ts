import { disputeStates } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { money } from "@moneyspine/money";
import { html } from "hono/html";
import { byId } from "../../platform/database/paging.ts";
import { one } from "../../platform/database/pool.ts";
import { disputeWithId } from "../../refunds/search.ts";
import { periodFields } from "../view/form.ts";
import { amountOf, formatAmount } from "../view/formats.ts";
import { choiceFilter, showList, sortFilter, through, type List } from "../view/list.ts";
import { namesFor } from "../view/names.ts";
import type { PageMaker } from "../view/page.ts";
import { address, badge, code, link, orderLink, section, words } from "../view/parts.ts";
import { disputeTimeline } from "./timeline.ts";

const isUndecided = ({ state }: { state: string }) => state === "open" || state === "inquiry";

const disputeList: List = {
  nouns: ["dispute"],
  filters: [
    ...periodFields,
    choiceFilter("state", disputeStates),
    { ...sortFilter, choices: { deadline: "By deadline", newest: "Newest first", oldest: "Oldest first" } },
  ],
  headers: ["Dispute", "Answer by", "State", "Reason", "Order", "Opened", "Amount"],
  read: through(api.listDisputes, (disputes) =>
    disputes.map((dispute) => [
      link(address(`/disputes/${dispute.id}`), code(dispute.provider_dispute_id)),
      isUndecided(dispute) && dispute.respond_by,
      badge(dispute.state),
      words(dispute.reason),
      orderLink(dispute.order_id),
      dispute.opened_at,
      amountOf(dispute),
    ]),
  ),
};

export const disputesPage: PageMaker = (desk, request) =>
  showList(desk, { ...request, query: { sort: "deadline", ...request.query } }, disputeList);

export const disputePage: PageMaker = async (desk, { id }) => {
  const { orderId } = await disputeWithId(desk.db, id);
  const { data } = await desk.ask(api.listDisputes, { query: { order_id: orderId, limit: 100 } });
  const dispute = one(data.filter((each) => byId(each) === id));
  const order = await desk.ask(api.getOrder, { params: { id: orderId } });
  const named = await namesFor(
    desk,
    order.lines.map((line) => line.seller),
  );
  const sellers = [...new Set(order.lines.flatMap((line) => line.seller ?? []))];
  const advice = dispute.respond_by
    ? html`Send your evidence in Stripe's Dashboard by ${desk.show(dispute.respond_by)}, if you have not.`
    : "The buyer's bank takes no answer to this dispute.";
  return {
    title: `Dispute ${dispute.provider_dispute_id}`,
    status: badge(dispute.state),
    body: html`${isUndecided(dispute) && html`<p class="alert wait">${advice}</p>`}
    ${desk.facts({
      Amount: amountOf(dispute),
      "Stripe withholds": money(dispute.withheld_minor, dispute.currency),
      "Stripe's fees": dispute.fees.map((fee) => formatAmount(amountOf(fee))).join(", "),
      Reason: words(dispute.reason),
      Order: orderLink(orderId),
      Buyer: order.buyer.email ?? order.customer,
      Sellers: sellers.length > 0 && html`${sellers.map((seller) => html`${named(seller)} `)}`,
    })}
    ${section("Timeline", await disputeTimeline(desk, order, dispute))}`,
  };
};
