/** A page of the manual, apart from how it is shown: as Markdown, as a man page or on a terminal. */
export type Block =
  /** Depth 1 is a section of the page; the page's title is no block. */
  | { type: 'heading'; depth: number; text: Text }
  | { type: 'paragraph'; text: Text }
  | { type: 'code'; text: string }
  | { type: 'list'; firstNumber?: number; items: Block[][] }
  | { type: 'table'; header: Text[]; rows: Text[][] }
  /** Something to look up, such as a helper. `name` is what Markdown links to. */
  | { type: 'entry'; name: string; term: Text; body: Block[] };

export type Text = Run[];

export interface Run {
  text: string;
  style?: 'code' | 'strong' | 'emphasis';
  /** The name of an entry on the same page, where there are links. */
  leadsTo?: string;
}

export interface Page {
  title: string;
  blocks: Block[];
}

/** Text in which only backticks are markup, as in a doc comment or an option's description. */
export function prose(text: string): Text {
  return text
    .replace(/\s+/g, ' ')
    .split(/`([^`]+)`/)
    .map((part, index): Run => (index % 2 === 1 ? { text: part, style: 'code' } : { text: part }))
    .filter((run) => run.text !== '');
}

export function code(text: string): Text {
  return [{ text, style: 'code' }];
}

export function paragraph(text: string): Block {
  return { type: 'paragraph', text: prose(text) };
}

export function heading(depth: number, text: string): Block {
  return { type: 'heading', depth, text: prose(text) };
}

export function table(header: readonly string[], rows: Text[][]): Block[] {
  return rows.length === 0 ? [] : [{ type: 'table', header: header.map(prose), rows }];
}

export function plain(text: Text): string {
  return text.map((run) => run.text).join('');
}

/** The same blocks, as part of a section. */
export function nested(blocks: readonly Block[]): Block[] {
  return blocks.map((block) => (block.type === 'heading' ? { ...block, depth: block.depth + 1 } : block));
}

/** A table as it fits a narrow screen: each row's first cell, and the others under it, named where there are several. */
export function rowsAsTerms({ header, rows }: Extract<Block, { type: 'table' }>): { term: Text; lines: Text[] }[] {
  return rows.map(([term = [], ...cells]) => ({
    term,
    lines: cells.flatMap((cell, index): Text[] => {
      const label = cells.length > 1 ? plain(header[index + 1] ?? []) : '';
      if (plain(cell) === '') return [];
      return [label ? [{ text: label, style: 'emphasis' }, { text: ': ' }, ...cell] : cell];
    }),
  }));
}
