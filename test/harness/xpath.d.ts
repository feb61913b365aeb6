// The e-invoice reader's types import xpath's, which would add the DOM's globals to every file. This stands in for them.
export declare const select: unknown;
