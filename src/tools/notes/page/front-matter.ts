/** A key at the top of the front matter. Lines count from 0, in the whole page. */
export interface Entry {
  key: string;
  line: number;
  /** The line up to the value: indentation, key, colon and blanks. */
  lead: string;
  /** The rest of that line, and the further lines of the value. */
  value: string[];
}

/** What is wrong with a page, at a line that counts from 0. */
export interface Fault {
  line: number;
  message: string;
}

export interface FrontMatter {
  entries: Entry[];
  /** Its lines, without the fences. */
  lines: readonly string[];
  /** The first line after it. */
  bodyLine: number;
  /** Where it cannot be told which key a line belongs to. */
  faults: Fault[];
}

const KEY = /^(\s*(?:"([^"]*)"|'([^']*)'|([^\s#'"[\]{}-][^:]*?))\s*:\s*)(.*)$/s;
const QUOTED_TO_END_OF_LINE = /^(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')(?=[ \t]*(?:#[^\n]*)?(?:\n|$))/s;

/**
 * Cuts the front matter into its keys by indentation alone. A YAML parser would refuse pages that are in use, such as
 * one with `check: [ -f x ] && grep -q 'a: b' x`, and would not tell which bytes belong to a key.
 */
export function frontMatterOf(page: readonly string[]): FrontMatter | undefined {
  const first = page.findIndex((line) => line.trim() !== '');
  if (!/^(\xef\xbb\xbf)?---$/.test(page[first]?.trim() ?? '')) return undefined;
  const last = page.findIndex((line, at) => at > first && /^(---|\.\.\.)\s*$/.test(line));
  if (last < 0) {
    const faults = [{ line: first, message: 'this front matter has no closing ---' }];
    return { entries: [], lines: page.slice(first + 1), bodyLine: 0, faults };
  }
  const found: FrontMatter = { entries: [], lines: page.slice(first + 1, last), bodyLine: last + 1, faults: [] };
  let margin: number | undefined;
  for (let line = first + 1; line < last; line++) {
    const text = page[line] ?? '';
    if (/^\s*(#|$)/.test(text) && !isBlockScalar(found.entries.at(-1), text, margin)) continue;
    margin ??= text.search(/\S/);
    const indent = text.search(/\S/);
    const [, lead, doubled, single, plain, rest = ''] = (indent === margin && KEY.exec(text)) || [];
    const open = found.entries.at(-1);
    if (lead !== undefined) found.entries.push({ key: doubled ?? single ?? plain ?? '', line, lead, value: [rest] });
    else if (open && (indent > margin || mayGoOnUnindented(open, text)))
      open.value.push(...page.slice(open.line + open.value.length, line + 1));
    else found.faults.push({ line, message: 'expected KEY: VALUE' });
  }
  for (const entry of found.entries) {
    if (swallowsKeys(entry, page.slice(entry.line + 1, last)))
      found.faults.push({
        line: entry.line,
        message: 'this value goes on over a line that looks like a key: indent its lines',
      });
  }
  return found;
}

/** In one, an indented `#` is text. */
function isBlockScalar(entry: Entry | undefined, text: string, margin: number = 0): boolean {
  return /^[|>]/.test(entry?.value[0] ?? '') && text.search(/\S/) > margin;
}

function mayGoOnUnindented({ value: [start = ''] }: Entry, text: string): boolean {
  return /^["'[{]/.test(start) || (/^(#|$)/.test(start) && /^\s*-(\s|$)/.test(text));
}

/** Other readers would take what follows for part of this value. */
function swallowsKeys({ value }: Entry, following: readonly string[]): boolean {
  const [start = ''] = value;
  if (/^[[{]/.test(start)) return !/[\]}]/.test(value.join('')) && following.length >= value.length;
  const quoted = /^["']/.test(start) && QUOTED_TO_END_OF_LINE.exec([start, ...following].join('\n'));
  return !!quoted && quoted[0].split('\n').length > value.length;
}
