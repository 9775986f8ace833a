const MAX_ROUNDS = 10;
const MAX_LENGTH = 1000;

/**
 * Replaces each `reference`, whose first group is a property's name, until none is left.
 * A property that is unknown, circular or grows without end gives `undefined`.
 */
export function expandProperties(
  text: string | undefined,
  reference: RegExp,
  properties: ReadonlyMap<string, string | undefined>,
): string | undefined {
  let current = text;
  for (let round = 0; round < MAX_ROUNDS && current !== undefined && current.length <= MAX_LENGTH; round++) {
    if (current.search(reference) < 0) return current;
    current = current.replace(reference, (whole, name: string) => {
      const value = properties.get(name.toLowerCase());
      return value === undefined || value.length > MAX_LENGTH ? whole : value;
    });
  }
  return undefined;
}
