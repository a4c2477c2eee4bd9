import { type Block, plain, rowsAsTerms, type Run, type Text } from './document.ts';

export interface ManPage {
  section: number;
  summary: string;
  blocks: Block[];
}

/** mandoc's lint wants source lines of at most 80 bytes. */
const LINE_LENGTH = 78;
const FONTS = { code: 'B', strong: 'B', emphasis: 'I' } as const;
// Left alone, these may be shown as typographic look-alikes, which a shell does not take.
const ESCAPES: Record<string, string> = {
  '\\': '\\e',
  '-': '\\-',
  "'": '\\(aq',
  '"': '\\(dq',
  '`': '\\(ga',
  '^': '\\(ha',
  '~': '\\(ti',
  '\t': '  ',
};

export function toRoff({ section, summary, blocks }: ManPage, comment: string, version: string, date: string): string {
  const lines = [
    `.\\" ${comment}`,
    `.TH CHECK ${section} ${date} "check ${version}"`,
    // A hyphen that troff adds to an option or a path would be taken for part of it.
    '.nh',
    '.ds AD l',
    '.ad l',
    '.SH NAME',
    ...filled([{ text: `check - ${summary}` }]),
    ...blocks.flatMap(blockLines),
  ];
  const isNeedless = (line: string, index: number): boolean =>
    line === '.PP' && /^\.S[HS] /.test(lines[index - 1] ?? '');
  return `${lines.filter((line, index) => !isNeedless(line, index)).join('\n')}\n`;
}

function blockLines(block: Block): string[] {
  switch (block.type) {
    case 'heading': {
      const title = plain(block.text);
      if (block.depth > 2) return ['.PP', ...filled([{ text: title, style: 'strong' }])];
      return [block.depth === 2 ? `.SS "${escaped(title)}"` : `.SH "${escaped(title.toUpperCase())}"`];
    }
    case 'paragraph':
      return ['.PP', ...filled(block.text)];
    case 'code':
      return ['.PP', '.RS 4', '.nf', ...block.text.split('\n').map(literalLine), '.fi', '.RE'];
    case 'list':
      return block.items.flatMap((item, index) => {
        const mark = block.firstNumber === undefined ? '\\(bu' : `${block.firstNumber + index}.`;
        return indented([`.IP ${mark} 4`], item);
      });
    case 'table':
      return rowsAsTerms(block).flatMap(({ term, lines }) => [
        ...tag(term),
        ...lines.flatMap((line, index) => [...(index > 0 ? ['.br'] : []), ...filled(line)]),
      ]);
    case 'entry':
      return indented(tag(block.term), block.body);
  }
}

/** A tag is one line of source; an escaped newline lets it go on. */
function tag(term: Text): string[] {
  const lines = filled(term, LINE_LENGTH - 2);
  return ['.TP 4', lines.length === 0 ? '\\&' : lines.join(' \\\n')];
}

function indented(opening: readonly string[], blocks: readonly Block[]): string[] {
  const [first] = blocks;
  const rest = first?.type === 'paragraph' ? blocks.slice(1) : blocks;
  return [
    ...opening,
    ...(first?.type === 'paragraph' ? filled(first.text) : ['\\&']),
    ...(rest.length > 0 ? ['.RS 4', ...rest.flatMap(blockLines), '.RE'] : []),
  ];
}

function filled(text: Text, length: number = LINE_LENGTH): string[] {
  const lines: string[] = [];
  for (const word of text.map(runText).join('').split(' ').filter(Boolean)) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + word.length < length) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(word);
  }
  return lines.map(unlikeRequest);
}

function runText({ text, style }: Run): string {
  return style ? `\\f${FONTS[style]}${escaped(text)}\\fR` : escaped(text);
}

function literalLine(line: string): string {
  return unlikeRequest(escaped(line).trimEnd()) || '\\&';
}

function unlikeRequest(line: string): string {
  return line.startsWith('.') ? `\\&${line}` : line;
}

function escaped(text: string): string {
  return text.replace(
    /[\\\-'"`^~]|[^ -~]/gu,
    (character) =>
      ESCAPES[character] ?? `\\[u${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}]`,
  );
}
