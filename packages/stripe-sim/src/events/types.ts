/** Whether a type is among those wanted, in which `*` stands for any text. No list means every type. */
export function isOfTypes(type: string, wanted: readonly string[] | undefined): boolean {
  return (
    wanted?.some((pattern) => {
      const literals = pattern.split(/\*+/).map((literal) => literal.replaceAll(/\W/g, "\\$&"));
      return new RegExp(`^${literals.join(".*")}$`).test(type);
    }) ?? true
  );
}
