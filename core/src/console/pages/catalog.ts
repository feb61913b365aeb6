import { listPage } from "../view/list.ts";
import type { PageMaker } from "../view/page.ts";
import { auditList } from "./audit.ts";
import { booksPage, reportFile } from "./books.ts";
import { customerList, customerPage } from "./customers.ts";
import { disputePage, disputesPage } from "./disputes.ts";
import { exportPage } from "./export.ts";
import { figurePage } from "./figure.ts";
import { importedSaleList, importedSalePage, importPage } from "./import.ts";
import { noticeList, stripeEventList, stripeEventPage, webhookList } from "./inbox.ts";
import { invoiceFile, invoiceList } from "./invoices.ts";
import { accountPage, accountsPage, balanceTransactionList, journalPage } from "./ledger.ts";
import { orderList, orderPage } from "./orders.ts";
import { overviewPage } from "./overview.ts";
import { bankTransferList, paymentList, refundList } from "./payments.ts";
import { searchPage } from "./search.ts";
import { sellerList, sellerPage, sellerPayoutsPage, transfersPage } from "./sellers.ts";
import { statementFile, statementPage } from "./statement.ts";
import { eventList, ticketedEventPage, ticketList } from "./ticketed-events.ts";

/** Every page and file, by its path below `/console`. */
export const pages: Record<string, PageMaker> = {
  "/": overviewPage,
  "/search": searchPage,
  "/orders": listPage(orderList),
  "/orders/:id": orderPage,
  "/payments": listPage(paymentList),
  "/refunds": listPage(refundList),
  "/bank-transfers": listPage(bankTransferList),
  "/invoices": listPage(invoiceList),
  "/disputes": disputesPage,
  "/disputes/:id": disputePage,
  "/customers": listPage(customerList),
  "/customers/:id": customerPage,
  "/sellers": listPage(sellerList),
  "/sellers/:id": sellerPage,
  "/sellers/:id/transfers": transfersPage,
  "/sellers/:id/payouts": sellerPayoutsPage,
  "/sellers/:id/statement": statementPage,
  "/events": listPage(eventList),
  "/events/:id": ticketedEventPage,
  "/tickets": listPage(ticketList),
  "/books": booksPage,
  "/books/:id": figurePage,
  "/accounts": accountsPage,
  "/accounts/:id": accountPage,
  "/journal": journalPage,
  "/balance-transactions": listPage(balanceTransactionList),
  "/export": exportPage,
  "/import": importPage,
  "/imported-sales": listPage(importedSaleList),
  "/imported-sales/:id": importedSalePage,
  "/inbox": listPage(stripeEventList),
  "/inbox/:id": stripeEventPage,
  "/webhooks": listPage(webhookList),
  "/notices": listPage(noticeList),
  "/audit": listPage(auditList),
  "/downloads/reports/:id": reportFile,
  "/downloads/statements/:id": statementFile,
  "/downloads/invoices/:id/pdf": invoiceFile("pdf"),
  "/downloads/invoices/:id/xml": invoiceFile("xml"),
};
