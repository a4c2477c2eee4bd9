import { styleText } from 'node:util';
import stringWidth from 'fast-string-width';
import { wrapAnsi } from 'fast-wrap-ansi';
import { type Block, plain, rowsAsTerms, type Run, type Text } from './document.ts';

export interface Screen {
  width: number;
  isStyled: boolean;
}

const LOOKS = { code: 'cyan', strong: 'bold', emphasis: 'italic' } as const;
const INDENT = 4;
/** A table of two columns stays one, if the first is at most this part of the screen. */
const WIDEST_COLUMN = 0.4;

export function toTerminal(blocks: readonly Block[], screen: Screen): string {
  return `${blocksLines(blocks, screen).join('\n')}\n`;
}

function blocksLines(blocks: readonly Block[], screen: Screen): string[] {
  return apart(blocks.map((block) => blockLines(block, screen)));
}

function blockLines(block: Block, screen: Screen): string[] {
  switch (block.type) {
    case 'heading': {
      const lines = term([{ text: plain(block.text) }], screen);
      const width = Math.min(screen.width, stringWidth(plain(block.text)));
      return block.depth > 1 ? lines : [...lines, (block.depth === 0 ? '=' : '-').repeat(width)];
    }
    case 'paragraph':
      return wrapped(block.text, screen);
    case 'code':
      return hanging('', block.text.split('\n'));
    case 'list':
      return block.items.flatMap((item, index) => {
        const mark = block.firstNumber === undefined ? '  -' : `${block.firstNumber + index}.`.padStart(3);
        return hanging(mark, blocksLines(item, narrower(screen)));
      });
    case 'table':
      return tableLines(block, screen);
    case 'entry':
      return [...term(block.term, screen), ...hanging('', blocksLines(block.body, narrower(screen)))];
  }
}

function tableLines(table: Extract<Block, { type: 'table' }>, screen: Screen): string[] {
  const rows = rowsAsTerms(table);
  const column = 4 + Math.max(...rows.map((row) => stringWidth(plain(row.term))));
  const beside = (lines: readonly Text[], indent: number): string[] =>
    lines.flatMap((line) => wrapped(line, narrower(screen, indent)));
  if (table.header.length === 2 && column <= screen.width * WIDEST_COLUMN)
    return rows.flatMap((row) => hanging(`  ${term(row.term, screen).join(' ')}`, beside(row.lines, column), column));
  return apart(rows.map((row) => [...term(row.term, screen), ...hanging('', beside(row.lines, INDENT))]));
}

/** What stands on its own needs no backticks. */
function term(text: Text, screen: Screen): string[] {
  return wrapped([{ text: plain(text), style: 'strong' }], screen);
}

function hanging(mark: string, lines: readonly string[], indent: number = INDENT): string[] {
  const first = mark + ' '.repeat(Math.max(0, indent - stringWidth(mark)));
  const all = lines.length === 0 && mark ? [''] : lines;
  return all.map((line, index) => ((index === 0 ? first : ' '.repeat(indent)) + line).trimEnd());
}

function wrapped(text: Text, { width, isStyled }: Screen): string[] {
  return wrapAnsi(text.map((run) => runText(run, isStyled)).join(''), width).split('\n');
}

function runText({ text, style }: Run, isStyled: boolean): string {
  if (isStyled) return style ? styleText(LOOKS[style], text) : text;
  return style === 'code' ? `\`${text}\`` : text;
}

function narrower(screen: Screen, indent: number = INDENT): Screen {
  return { ...screen, width: screen.width - indent };
}

function apart(groups: readonly string[][]): string[] {
  return groups.flatMap((lines, index) => (index === 0 ? lines : ['', ...lines]));
}
