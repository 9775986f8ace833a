/** Compares by the leading numbers alone, as Python's versions (`1.66.0rc1`) are not semantic ones. */
export function isAtLeast(version: string, minimum: string): boolean {
  const numbers = /\d+(\.\d+)*/.exec(version)?.[0].split(".") ?? [];
  const difference = minimum
    .split(".")
    .map((part, index) => Number(numbers[index] ?? 0) - Number(part))
    .find((part) => part !== 0);
  return (difference ?? 0) >= 0;
}
