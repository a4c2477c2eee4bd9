import type { Source } from '../../language/source.ts';

/**
 * bash knows one line number and no file for the code that it evaluates. So the first file of a run keeps its own
 * numbers, and those of each further file follow on.
 */
export class LineMap {
  readonly #bases = new Map<Source, number>();
  #next = 0;

  /** bash's number for the line that holds `offset`. */
  numberAt(source: Source, offset: number): number {
    let base = this.#bases.get(source);
    if (base === undefined) {
      this.#bases.set(source, (base = this.#next));
      this.#next += source.lineCount;
    }
    return base + source.lineAt(offset);
  }

  get paths(): string[] {
    return Array.from(this.#bases.keys(), ({ path }) => path);
  }

  /** The number before each file's first line, and then the last number of all. */
  get starts(): number[] {
    return [...this.#bases.values(), this.#next];
  }
}
