import { Refusal } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { readOrder } from "../../orders/order.ts";
import { isErased } from "../../platform/customers/customer.ts";
import { address } from "../view/parts.ts";
import type { Action } from "./action.ts";

/** Its subject is one of the guest's orders, so that no link holds their address. */
export const eraseGuest: Action = {
  label: "Erase guest",
  done: "The guest is erased.",
  async prepare({ db }, id) {
    const { customerId, buyerEmail: email } = await readOrder(db, id);
    const isDone = customerId !== null && (await isErased(db, customerId));
    if (!isDone && (customerId !== null || email === null))
      throw new Refusal("not_found", `${id} is not the order of a guest with an email address.`);
    return {
      isDone,
      about: `This erases who placed every guest's order under ${email}, for good. The orders and the books stay. The reason is kept, so do not name them in it.`,
      back: address(`/orders/${id}`),
      endpoint: api.eraseGuest,
      input: ({ reason }) => ({ body: { email, reason } }),
    };
  },
};
