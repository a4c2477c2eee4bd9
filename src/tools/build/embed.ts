import { isUtf8 } from 'node:buffer';
import { closeSync, openSync, readSync } from 'node:fs';
import type { Upload } from '../../channel/conversation.ts';
import { LoadError } from '../../language/problem.ts';
import { printable, printableLines } from '../../text/printable.ts';
import { quote } from '../../text/shell-quote.ts';
import { describeError } from '../../text/system-error.ts';

/** Whole lines of base64. bash takes long over a much longer word. */
const PIECE_BYTES = 57 * 4096;

/** The commands that send one of the `@files` to the runner. Plain text stays readable. */
export function* embedded({ path, size }: Upload): Generator<string> {
  yield `\n# ${printable(path)}\n`;
  let sent = 0;
  for (const bytes of piecesOf(path)) {
    sent += bytes.length;
    const text = isUtf8(bytes) ? bytes.toString() : undefined;
    const isPlain = text !== undefined && printableLines(text) === text;
    const word = isPlain ? text : `\n${bytes.toString('base64').replace(/.{1,76}/g, '$&\n')}`;
    yield `${isPlain ? 'send_text' : 'send_base64'} ${Buffer.byteLength(word)} ${quote(word)}\n`;
  }
  if (sent !== size) throw new LoadError(`${path} changed while it was being read`);
}

function* piecesOf(path: string): Generator<Buffer> {
  const buffer = Buffer.allocUnsafe(PIECE_BYTES);
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, 'r');
    for (let count; (count = readSync(descriptor, buffer)) > 0;) yield buffer.subarray(0, count);
  } catch (error) {
    throw new LoadError(`cannot read ${path}: ${describeError(error)}`);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
