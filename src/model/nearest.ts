/** The candidate that `word` is most likely a typo of, if any is close enough. */
export function nearest(word: string, candidates: readonly string[]): string | undefined {
  const typed = simplify(word);
  let best: { candidate: string; distance: number } | undefined;
  for (const candidate of candidates) {
    const meant = simplify(candidate);
    if (typed.length > 2 * meant.length) continue;
    const distance = editDistance(typed, meant);
    const close = distance <= Math.max(2, meant.length / 3) || (typed.length >= 4 && meant.includes(typed));
    if (close && (!best || distance < best.distance)) best = { candidate, distance };
  }
  return best?.candidate;
}

/** Ends a sentence about an unknown name with the nearest known one, or else with `otherwise`. */
export function suggest(word: string, candidates: readonly string[], otherwise: string): string {
  const match = nearest(word, candidates);
  return match === undefined ? otherwise : `Did you mean "${match}"?`;
}

function simplify(word: string): string {
  return word.toLowerCase().replace(/[-_\s]/g, "");
}

function editDistance(from: string, to: string): number {
  let previous = Array.from({ length: to.length + 1 }, (_, index) => index);
  for (let row = 0; row < from.length; row++) {
    const current = [row + 1];
    for (let column = 0; column < to.length; column++) {
      const substitution = (previous[column] ?? 0) + (from[row] === to[column] ? 0 : 1);
      current.push(Math.min(substitution, (previous[column + 1] ?? 0) + 1, (current[column] ?? 0) + 1));
    }
    previous = current;
  }
  return previous[to.length] ?? 0;
}
