import type { Argument, Command } from '../ast.ts';

const WORD = /[\w./:@%+,=-]+|"[^"\\$`\n]*"|'[^'\n]*'/g;
const LINE = new RegExp(`assert_\\w+(?: +(?!(?:no-)?fix\\b)(?:${WORD.source})){0,50}(?=\\n|$)`, 'y');

/** Reads the commonest line, a helper with plain words, several times faster than the bash parser. A test holds the two together. */
export function plainHelperCall(text: string, start: number): Command | undefined {
  LINE.lastIndex = start;
  const line = LINE.exec(text)?.[0];
  if (line === undefined) return undefined;
  const words = Array.from(line.matchAll(WORD), ({ 0: word, index }): Argument => ({
    span: { start: start + index, end: start + index + word.length },
    literal: word[0] === '"' || word[0] === "'" ? word.slice(1, -1) : word,
  }));
  return {
    type: 'command',
    span: { start, end: start + line.length },
    words,
    assignments: [],
    redirections: [],
    hereDocuments: undefined,
    data: [],
    variables: [],
    substitutions: [],
    runsCode: false,
  };
}
