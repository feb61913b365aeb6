import { ApiProblem } from "./errors.ts";

interface Payable {
  id: string;
  state: string;
  provider: string;
  payment_url: string | null;
}

interface ReturnUrls {
  success_url: string;
  cancel_url?: string;
}

interface OrderMethods<Order> {
  getOrder(call: { params: { id: string } }): Promise<Order>;
  payOrder(call: { params: { id: string }; body: ReturnUrls }): Promise<Order>;
}

export interface ContinuesToPayment<Order> {
  /**
   * Says where to send the buyer next, whatever the order needs. That is Stripe's page if a card has to pay. Otherwise
   * it is `success_url`: the wallet has paid, the order is paid by bank transfer, or it can no longer be paid.
   *
   * @example location.assign((await buyer.continueToPayment(order, { success_url })).url);
   */
  continueToPayment(order: Order, urls: ReturnUrls): Promise<{ order: Order; url: string }>;
}

export function withPayment<Order extends Payable, Methods>(
  methods: Methods & OrderMethods<Order>,
): Methods & ContinuesToPayment<Order> {
  return {
    ...methods,
    async continueToPayment(order, urls) {
      if (order.state !== "pending" || order.provider === "manual") return { order, url: urls.success_url };
      const params = { id: order.id };
      try {
        const payable = await methods.payOrder({ params, body: urls });
        return { order: payable, url: payable.payment_url ?? urls.success_url };
      } catch (error) {
        if (!(error instanceof ApiProblem) || error.code !== "order_not_pending") throw error;
        return { order: await methods.getOrder({ params }), url: urls.success_url };
      }
    },
  };
}
