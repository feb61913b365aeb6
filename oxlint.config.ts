import { defineConfig, type OxlintOverride } from "oxlint";

/** The folders of core/src, from the top. Each may import those on later lines, and none beside or above it. */
const layers = [
  ["console"],
  ["reports"],
  ["sync", "invoices"],
  ["checkout", "commerce", "marketplace"],
  ["refunds"],
  ["payments"],
  ["orders"],
  ["wallet"],
  ["clearing"],
  ["stripe"],
  ["ledger"],
  ["platform"],
];

interface Ban {
  regex: string;
  message: string;
}

/** A later override replaces an earlier one's list, so each must be whole. */
const ban = (files: string, ...patterns: Ban[]): OxlintOverride => ({
  files: [files],
  rules: { "no-restricted-imports": ["error", { patterns }] },
});

const sdk: Ban[] = [
  { regex: "^stripe(/|$)", message: "Only core/src/stripe imports the SDK." },
  { regex: "/stripe/(call|fields)\\.ts$", message: "Add the call to core/src/stripe, in our own types." },
];

const tables: Ban = { regex: "^@moneyspine/db$", message: "Read through the noun's own queries." };

/** Those that own their tables, or that report on the ledger. */
const mayImportTables = [
  "console/access",
  "reports/periods",
  "reports/books",
  "reports/statements",
  "reports/exchange",
  "reports/figures",
];

function bansOf(folder: string): Ban[] {
  const notBelow = layers.slice(0, layers.findIndex((layer) => layer.includes(folder)) + 1).flat();
  const paths = [...notBelow.filter((other) => other !== folder).map((other) => `${other}/`), "(compose|index)\\.ts"];
  return [
    { regex: `^(\\.\\./)+(${paths.join("|")})`, message: "Imports point down only." },
    ...(folder === "stripe" ? [] : sdk),
  ];
}

export default defineConfig({
  plugins: ["typescript", "unicorn", "oxc", "import", "vitest"],
  categories: { correctness: "error" },
  options: { typeAware: true },
  rules: {
    eqeqeq: "error",
    "vitest/no-standalone-expect": "off",
    "vitest/valid-expect": [
      "error",
      {
        maxArgs: 2,
      },
    ],
    "import/no-cycle": [
      "error",
      {
        ignoreTypes: false,
      },
    ],
    "typescript/no-explicit-any": "error",
    "typescript/no-non-null-assertion": "error",
    "typescript/no-floating-promises": [
      "error",
      {
        checkThenables: true,
      },
    ],
    "typescript/no-misused-promises": "error",
    "typescript/no-unsafe-argument": "error",
    "typescript/no-unsafe-assignment": "error",
    "typescript/no-unsafe-call": "error",
    "typescript/no-unsafe-member-access": "error",
    "typescript/no-unsafe-return": "error",
    "typescript/only-throw-error": "error",
    "typescript/switch-exhaustiveness-check": [
      "error",
      {
        considerDefaultExhaustiveForUnions: true,
      },
    ],
  },
  overrides: [
    {
      files: ["**/*.test.ts", "test/**"],
      rules: { "typescript/no-unsafe-assignment": "off", "no-empty-pattern": "off" },
    },
    ban("core/src/*.ts", ...sdk),
    ...layers.flat().map((folder) => ban(`core/src/${folder}/**`, ...bansOf(folder))),
    ...["console", "reports"].map((folder) => ban(`core/src/${folder}/**`, ...bansOf(folder), tables)),
    ...mayImportTables.map((path) => ban(`core/src/${path}/**`, ...bansOf(path.split("/")[0] ?? ""))),
    ban("packages/stripe-sim/**", {
      regex: "^@moneyspine/",
      message: "The simulator follows Stripe, so it may not know our code.",
    }),
    ban("workers/edge/**", {
      regex: "^(@moneyspine/(core|db)|stripe)$",
      message: "The Worker holds no business rule and never calls Stripe.",
    }),
  ],
});
