import { quote, quoteAll } from '../../../text/shell-quote.ts';

export type Cell = string | number;

/** A bash array with an element for each of `rows`. */
export function column<Row>(name: string, rows: readonly Row[], cellOf: (row: Row) => Cell): string {
  return `${name}=(${quoteAll(rows.map(cellOf))})`;
}

/** The same, without the elements that have nothing to say. */
export function sparseColumn<Row>(name: string, rows: readonly Row[], cellOf: (row: Row) => Cell | false): string {
  const cells = rows.flatMap((row, index): [number, Cell][] => {
    const cell = cellOf(row);
    return cell === false || cell === '' ? [] : [[index, cell]];
  });
  return keyed(name, cells);
}

function keyed(name: string, cells: Iterable<[key: Cell, value: Cell]>): string {
  return `${name}=(${Array.from(cells, ([key, value]) => `[${quote(key)}]=${quote(value)}`).join(' ')})`;
}

/** A function that runs `lines` at its first call, and does nothing later. */
export function onDemand(name: string, lines: readonly string[]): string {
  return `${name}() {\n${[...lines, `${name}() { :; }`].map((line) => `  ${line}\n`).join('')}}`;
}

/** Numbers the distinct keys. */
export function numbering<Key>(keys: readonly Key[]): Map<Key, number> {
  return new Map([...new Set(keys)].map((key, index) => [key, index]));
}
