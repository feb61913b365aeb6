const europeanEconomicArea =
  "AT BE BG CY CZ DE DK EE ES FI FR GR HR HU IE IS IT LI LT LU LV MT NL NO PL PT RO SE SI SK";
const crossBorderRegion = new Set(`${europeanEconomicArea} CA CH GB US`.split(" "));

/** Whether Stripe can send a platform's money to an account that was not the merchant of the charge. */
export function transferCanReach(platformCountry: string | null, sellerCountry: string): boolean {
  return (
    platformCountry === sellerCountry ||
    [platformCountry, sellerCountry].every((country) => crossBorderRegion.has(country ?? ""))
  );
}
