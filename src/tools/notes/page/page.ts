import { MAX_FILE_BYTES } from '../../../language/limits.ts';
import type { Problem } from '../../../language/problem.ts';
import { Source } from '../../../language/source.ts';
import { blocksOf, hasCommand, proseOf } from './blocks.ts';
import { decodeLosslessly, linesOf, withoutEnd } from './encoding.ts';
import { type Fault, type FrontMatter, frontMatterOf } from './front-matter.ts';
import { scalarOf } from './scalar.ts';

export const KEYS = ['id', 'check', 'check_on', 'status', 'last_verified', 'last_checked', 'last_error'] as const;
export type Key = (typeof KEYS)[number];

/** Bash in a page. */
export interface Snippet {
  code: string;
  /** The line of its key or its opening fence. Lines count from 1. */
  line: number;
  /** The line of the page that holds the first line of `code`. */
  codeLine: number;
}

export interface Page {
  /** Its text, with LF for line ends. */
  source: Source;
  /** Its front matter has an `id` or a `check`. */
  isCapability: boolean;
  fields: Partial<Record<Key, string>>;
  /** Not for `check: none`. */
  check?: Snippet;
  blocks: Snippet[];
  /** A page with any is not run, and not written. */
  problems: Problem[];
  /** What looks like a check or a block, and is none. */
  warnings: Problem[];
}

const OUR_KEY = /(^|[{,])\s*["']?(id|check)["']?\s*:/i;

/** Reads a Markdown page as people save it. Runs nothing, and never throws. */
export function parsePage(path: string, bytes: Buffer): Page {
  if (bytes.length > MAX_FILE_BYTES) return unreadablePage(path, 'it is larger than the limit of 16 MiB for a file');
  const { text, isLegacy } = decodeLosslessly(bytes);
  if (text.includes('\0'))
    return unreadablePage(path, 'a NUL byte: this is a binary file, or UTF-16 without a byte order mark');
  const lines = linesOf(text.replace(/^\ufeff/, '')).map(withoutEnd);
  const source = new Source(path, lines.join('\n'));
  const frontMatter = frontMatterOf(lines);
  const isCapability = frontMatter !== undefined && isOurs(frontMatter);
  const { blocks, faults, strays } = blocksOf(lines, frontMatter?.bodyLine ?? 0);
  const fields = isCapability ? fieldsOf(frontMatter, faults) : {};
  const check = checkOf(fields, frontMatter);
  const snippets = blocks.map(({ line, code }) => ({ code, line: line + 1, codeLine: line + 2 }));
  for (const { code, line } of [...snippets, ...(check ? [check] : [])]) {
    if (code.includes('\0')) faults.push({ line: line - 1, message: 'a command cannot hold a NUL' });
    if (isLegacy && /\P{ASCII}/u.test(code))
      faults.push({ line: line - 1, message: 'this is not valid UTF-8: save the page as UTF-8' });
  }
  if (fields.check === undefined && faults.length === 0) strays.push(...strayCheck(lines));
  const placed = ({ line, message }: Fault): Problem => {
    const start = lines.slice(0, line).reduce((offset, before) => offset + before.length + 1, 0);
    return { source, message, span: { start, end: start + (lines[line]?.length ?? 0) } };
  };
  const [problems, warnings] = [faults.slice(0, 20).map(placed), strays.slice(0, 20).map(placed)];
  return { source, isCapability, fields, check, blocks: snippets, problems, warnings };
}

export function unreadablePage(path: string, message: string): Page {
  const source = new Source(path, '');
  return { source, isCapability: false, fields: {}, blocks: [], problems: [{ source, message }], warnings: [] };
}

export function isRetired({ fields }: Page): boolean {
  return fields.status?.toLowerCase() === 'retired';
}

export function isDoc({ fields }: Pick<Page, 'fields'>): boolean {
  return fields.check?.toLowerCase() === 'none';
}

/** A page that merely begins with a rule, or has another tool's broken front matter, is no concern of ours. */
function isOurs({ entries, lines, faults }: FrontMatter): boolean {
  if (faults.length > 0) return lines.some((line) => OUR_KEY.test(line));
  return entries.some(({ key }) => /^(id|check)$/i.test(key));
}

function fieldsOf({ entries, faults: own }: FrontMatter, faults: Fault[]): Page['fields'] {
  const fields: Page['fields'] = {};
  faults.push(...own);
  for (const entry of entries) {
    const key = KEYS.find((known) => known === entry.key.toLowerCase().replace(/[ -]/, '_'));
    if (!key) continue;
    const fault = (message: string): void => void faults.push({ line: entry.line, message });
    const value = scalarOf(entry, key === 'check')?.trim();
    if (key !== entry.key) {
      // Such a slip would have a check run never, on the wrong host, or although it is retired.
      if (/^(check|status)/.test(key)) fault(`this key must be spelt ${key}`);
    } else if (key in fields) fault(`${key} is given twice`);
    else if (value === undefined) fault(`the value of ${key} must be plain, quoted or block text`);
    else if (/^[‘’“”„«]/.test(value) && key !== 'last_error') fault('a curly quote: use \' or "');
    else fields[key] = value;
  }
  return fields;
}

function checkOf(fields: Page['fields'], frontMatter: FrontMatter | undefined): Snippet | undefined {
  const entry = frontMatter?.entries.find(({ key }) => key === 'check');
  if (!entry || !fields.check || isDoc({ fields }) || !hasCommand(fields.check)) return undefined;
  const down = entry.value.findIndex((text, at) => (at === 0 ? /^[^|>#]/ : /\S/).test(text));
  return { code: fields.check, line: entry.line + 1, codeLine: entry.line + 1 + Math.max(0, down) };
}

/** A `check:` soon after a `---`: indented by mistake, in TOML, or in front matter that does not begin the page. */
function strayCheck(lines: readonly string[]): Fault[] {
  let isAmongKeys = false;
  const line = proseOf(lines).findIndex((text) => {
    if (/^\W{0,3}(-{3,}|\+{3}|[–—]-?)\s*$/.test(text)) isAmongKeys = true;
    else if (!/^(\s|#|-|$|["']?[\w-]+["']?\s*[:=])/.test(text)) isAmongKeys = false;
    return isAmongKeys && /^\s*(- )?["']?check["']?\s*[:=]/.test(text);
  });
  const message = 'this check is not run: it must be a key at the top level of the front matter that begins the page';
  return line < 0 ? [] : [{ line, message }];
}
