import { distance } from 'fastest-levenshtein';

/** The end of a message: names the candidate that `word` is most likely a slip for, if there is one. */
export function didYouMean(word: string, candidates: Iterable<string>, tolerance: number = word.length / 2): string {
  if (word.length > 200) return '';
  let best: string | undefined;
  let least = Math.max(2, Math.floor(tolerance)) + 0.5;
  for (const candidate of candidates) {
    // Of equally near ones, that with the same letters is the likelier: two were swapped.
    const steps = distance(word, candidate) - (isRearranged(word, candidate) ? 0.5 : 0);
    if (steps < least) [best, least] = [candidate, steps];
  }
  return best === undefined ? '' : `; did you mean ${/\s/.test(best) ? JSON.stringify(best) : best}?`;
}

function isRearranged(one: string, other: string): boolean {
  return one.length === other.length && one.split('').toSorted().join('') === other.split('').toSorted().join('');
}
