// A path need not be UTF-8. In one that is not, each byte beyond ASCII is kept as a lone surrogate, U+DC00 plus the byte.
import { isUtf8 } from 'node:buffer';
import { printable } from '../../text/printable.ts';
import { quote } from '../../text/shell-quote.ts';

const STRAY_BYTE = /[\udc80-\udcff]/gu;

/** Undoes `check::saw`. */
export function decode(field: string): string {
  const latin1 = field.replace(/%([\da-f]{2})/g, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
  const bytes = Buffer.from(latin1, 'latin1');
  return isUtf8(bytes)
    ? bytes.toString()
    : latin1.replace(/[\x80-\xff]/g, (byte) => String.fromCharCode(0xdc00 + byte.charCodeAt(0)));
}

/** For people: one line, in which stray bytes and controls are spelt out. */
export function readable(text: string): string {
  return printable(text.replace(STRAY_BYTE, escapedBytes));
}

/** One word of a short form that means exactly `text`, and shows all that is in it. */
export function word(text: string): string {
  if (text === 'fix' || text === 'no-fix') return `'${text}'`;
  if (printable(text) === text && !text.includes('\ufffd')) return quote(text);
  const spelt = (character: string): string =>
    /[\\']/.test(character)
      ? `\\${character}`
      : /[\n\t\r]/.test(character)
        ? printable(character)
        : escapedBytes(character);
  return `$'${text.replace(/[\\']|[^ -~]/gu, spelt)}'`;
}

function escapedBytes(character: string): string {
  const bytes = character.match(STRAY_BYTE) ? [character.charCodeAt(0) - 0xdc00] : Buffer.from(character);
  return Array.from(bytes, (byte) => `\\x${byte.toString(16).padStart(2, '0')}`).join('');
}
