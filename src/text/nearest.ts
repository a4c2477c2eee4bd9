import { distance } from 'fastest-levenshtein';

/** The end of a message: names the candidate that `word` is most likely a slip for, if there is one. */
export function didYouMean(word: string, candidates: Iterable<string>, tolerance: number = word.length / 2): string {
  if (word.length > 200) return '';
  let best: string | undefined;
  let least = Math.max(2, Math.floor(tolerance)) + 1;
  for (const candidate of candidates) {
    const steps = distance(word, candidate);
    if (steps < least) [best, least] = [candidate, steps];
  }
  return best === undefined ? '' : `; did you mean ${/\s/.test(best) ? JSON.stringify(best) : best}?`;
}
