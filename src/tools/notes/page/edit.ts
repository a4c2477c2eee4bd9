import { yamlValue } from '../../../report/tap-text.ts';
import { decodeLosslessly, linesOf, withoutEnd } from './encoding.ts';
import { type Entry, frontMatterOf } from './front-matter.ts';
import { scalarOf, splitComment } from './scalar.ts';

/** In the order in which new ones are added. */
const OWN_KEYS = ['status', 'last_verified', 'last_checked', 'last_error'] as const;
type OwnKey = (typeof OWN_KEYS)[number];

/** null removes a key; one that is left out stays as it is. */
export type Changes = Partial<Record<OwnKey, string | null>>;

/** The page with these values in its front matter, and every other byte as it was. It must have no problems. */
export function withChanges(bytes: Buffer, changes: Changes): Buffer {
  const { text, isLegacy, encode } = decodeLosslessly(bytes);
  const lines = linesOf(text);
  for (const key of OWN_KEYS) {
    const value = changes[key];
    if (value === undefined) continue;
    const frontMatter = frontMatterOf(lines.map(withoutEnd));
    if (!frontMatter) throw new Error('it has no front matter');
    const { entries, bodyLine } = frontMatter;
    const entry = entries.find((candidate) => candidate.key === key);
    const written = value === null ? null : spelt(key, value, isLegacy);
    if (entry && scalarOf(entry) !== value) replace(lines, entry, written);
    else if (!entry && written !== null) {
      const earlier: readonly string[] = OWN_KEYS.slice(0, OWN_KEYS.indexOf(key));
      const before = entries.findLast((other) => earlier.includes(other.key));
      const at = before ? before.line + before.value.length : bodyLine - 1;
      lines.splice(at, 0, `${indentOf(entries[0])}${key}: ${written}${endOf(lines[at - 1])}`);
    }
  }
  return encode(lines.join(''));
}

/** A comment is the user's, also on a line of ours that goes. */
function replace(lines: string[], entry: Entry, written: string | null): void {
  const { line, lead, value } = entry;
  const { written: old, comment } = splitComment(value[0] ?? '');
  const end = endOf(lines[line + value.length - 1]);
  const hasComment = comment.includes('#');
  if (written === null) {
    lines.splice(line, value.length, ...(hasComment ? [`${indentOf(entry)}${comment.trimStart()}${end}`] : []));
    return;
  }
  const [gap, gapAfter] = [lead.endsWith(':') ? ' ' : '', hasComment && old === '' ? ' ' : ''];
  lines.splice(line, value.length, `${lead}${gap}${written}${gapAfter}${comment}${end}`);
}

/** Only an error is text from outside. */
function spelt(key: OwnKey, value: string, isLegacy: boolean): string {
  if (key !== 'last_error') return value;
  const escaped = (character: string): string => `\\U${character.codePointAt(0)?.toString(16).padStart(8, '0')}`;
  return isLegacy ? yamlValue(value).replace(/\P{ASCII}/gu, escaped) : yamlValue(value);
}

function indentOf(entry: Entry | undefined): string {
  return entry?.lead.slice(0, entry.lead.search(/\S/)) ?? '';
}

function endOf(line: string = '\n'): string {
  return line.slice(withoutEnd(line).length);
}
