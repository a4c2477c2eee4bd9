const PIECE = /[ \t\n]+|#.*|'([^']*)'|"([^"\\]*(?:\\.[^"\\]*)*)"|\\(.)|([^ \t\n#'"\\]+)/sy;

export interface ShellWord {
  text: string;
  start: number;
  end: number;
}

/**
 * Splits a line as Python's shlex does for Ansible: a `#` outside quotes begins a comment, even inside a word.
 * Returns the offset of a quote that is not closed, if there is one.
 */
export function splitWords(line: string): ShellWord[] | number {
  const words: ShellWord[] = [];
  for (let start = 0; start < line.length; start = PIECE.lastIndex) {
    PIECE.lastIndex = start;
    const match = PIECE.exec(line);
    if (!match) return start;
    const [, single, double, escaped, bare] = match;
    const text = single ?? double?.replace(/\\(["\\])/g, '$1') ?? escaped ?? bare;
    if (text === undefined) continue;
    const last = words.at(-1);
    if (last?.end === start) Object.assign(last, { text: last.text + text, end: PIECE.lastIndex });
    else words.push({ text, start, end: PIECE.lastIndex });
  }
  return words;
}
