import { quote } from './shell-quote.ts';

/** Whether all of `text` matches `pattern`, in which `*` is any text and nothing else is special. */
export function matchesWildcard(pattern: string, text: string): boolean {
  return matchesPieces(pattern.split('*'), text);
}

/** Whether `text` is `pieces` in order, with any text between them. */
export function matchesPieces(pieces: readonly string[], text: string): boolean {
  const [first = '', ...rest] = pieces;
  const last = rest.pop();
  if (last === undefined || !text.startsWith(first)) return last === undefined && text === first;
  let done = first.length;
  for (const piece of rest) {
    const at = text.indexOf(piece, done);
    if (at < 0) return false;
    done = at + piece.length;
  }
  return text.length - last.length >= done && text.endsWith(last);
}

/** The same pattern, as one word that holds a pattern for bash's `[[ == ]]`. */
export function wildcardForBash(pattern: string): string {
  return quote(pattern.replace(/[\\?[\]()|!@+]/g, '\\$&'));
}
