import type { Code } from '../../language/ast.ts';
import type { Source } from '../../language/source.ts';
import type { LineMap } from './line-map.ts';

/** Long enough for a secret at the end of what is shown to be whole, and so to be masked. */
const LONGEST = 1000;

/** What a result calls the command on a line, for src/runner/result.sh. */
export class CommandTable {
  readonly #lines: LineMap;
  readonly #entries = new Set<string>();

  constructor(lines: LineMap) {
    this.#lines = lines;
  }

  /** A check's own code goes without the checkbook's syntax around it; other code gets its whole lines. */
  add(source: Source, { span }: Code, own?: 'assertion' | 'fix'): void {
    const [firstNumber, firstLine] = [this.#lines.numberAt(source, span.start), source.lineAt(span.start)];
    for (const [down, piece] of source.text.slice(span.start, span.end).split('\n').entries()) {
      const text = (own ? piece : source.lineText(firstLine + down)).trim();
      if (piece.trim() !== '' && !text.startsWith('#'))
        this.#entries.add(`\n${own ? `${own} ` : ''}${firstNumber + down} ${text.slice(0, LONGEST)}`);
    }
  }

  get text(): string {
    return [...this.#entries].join('');
  }
}
