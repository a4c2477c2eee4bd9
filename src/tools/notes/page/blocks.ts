import { Lexer, type Token, type Tokens } from 'marked';
import type { Fault } from './front-matter.ts';

export interface Blocks {
  /** Each with the line of its opening fence, counting from 0. */
  blocks: { line: number; code: string }[];
  faults: Fault[];
  /** Fences that look like blocks, and that Markdown takes for something else. */
  strays: Fault[];
}

const OPENING_FENCE = /^[\s>*+\d.)-]*(?:`{3}|~{3})[`~]*\s*bash:verify(?!\S)/i;
// marked gives no positions, so each fence carries its line through it. No page holds a NUL.
const LINE_TAG = /\0(\d+)\0/g;

/** The fenced `bash:verify` blocks among `lines`, from `start` on. */
export function blocksOf(lines: readonly string[], start: number): Blocks {
  const found: Blocks = { blocks: [], faults: [], strays: [] };
  const tagged = lines
    .slice(start)
    .map((text, down) => (text.includes(':') ? text.replace(OPENING_FENCE, `$&\0${start + down}\0`) : text))
    .join('\n');
  if (!tagged.includes('\0')) return found;
  let leaves: Token[];
  try {
    leaves = leavesOf(new Lexer().blockTokens(`${tagged}\n`, []));
  } catch {
    return { ...found, faults: [{ line: start, message: 'this Markdown is nested too deeply to find its blocks' }] };
  }
  for (const token of leaves) {
    if (token.type === 'code' && token['codeBlockStyle'] !== 'indented') takeFence(token as Tokens.Code, found);
    else if (!/^\s*<!--/.test(token.raw)) {
      for (const [, line] of token.raw.matchAll(LINE_TAG))
        found.strays.push({
          line: Number(line),
          message: 'this block is not run: Markdown takes it for indented code or HTML',
        });
    }
  }
  return found;
}

function leavesOf(tokens: readonly Token[]): Token[] {
  return tokens.flatMap((token) => {
    if (token.type === 'list') return (token as Tokens.List).items.flatMap((item) => leavesOf(item.tokens));
    return token.type === 'blockquote' ? leavesOf(token.tokens ?? []) : [token];
  });
}

function takeFence({ lang = '', raw, text }: Tokens.Code, found: Blocks): void {
  const [, number] = /^bash:verify\0(\d+)\0/i.exec(lang) ?? [];
  if (number === undefined) return;
  const line = Number(number);
  const [opening = '', ...rest] = raw.trim().split('\n');
  const [fence = ''] = /^(`+|~+)/.exec(opening) ?? [];
  const closing = rest.at(-1)?.trim() ?? '';
  // Markdown would end it with the page, and the prose would run.
  if (!closing.startsWith(fence) || /[^`~]/.test(closing))
    found.faults.push({ line, message: 'this block has no closing fence' });
  else if (!hasCommand(text))
    found.faults.push({ line, message: 'this block holds no command, so it would prove nothing' });
  else found.blocks.push({ line, code: text.replace(LINE_TAG, '') });
}

export function hasCommand(bash: string): boolean {
  return bash.split('\n').some((line) => /^[^#]/.test(line.trim()));
}

/** The lines that stand outside fenced code, for a look at prose. Close enough for a warning. */
export function proseOf(lines: readonly string[]): string[] {
  let open: string | undefined;
  return lines.map((line) => {
    const [fence] = /^(`{3,}|~{3,})/.exec(line.trimStart()) ?? [];
    if (fence && (open === undefined || fence.startsWith(open))) open = open === undefined ? fence : undefined;
    return open === undefined ? line : '';
  });
}
