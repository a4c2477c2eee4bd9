import { isUtf8 } from 'node:buffer';

/** A file's text, with its byte order mark and its own line ends, and the way back to the very same bytes. */
export interface Decoded {
  text: string;
  /** It is in some old encoding, and is read a byte a character: only its ASCII can be trusted. */
  isLegacy: boolean;
  encode: (text: string) => Buffer;
}

export function decodeLosslessly(bytes: Buffer): Decoded {
  const mark = bytes.length >= 2 && bytes.length % 2 === 0 ? bytes.readUInt16BE() : undefined;
  if (mark === 0xfeff) {
    const text = Buffer.from(bytes).swap16().toString('utf16le');
    return { text, isLegacy: false, encode: (edited) => Buffer.from(edited, 'utf16le').swap16() };
  }
  const encoding = mark === 0xfffe ? 'utf16le' : isUtf8(bytes) ? 'utf8' : 'latin1';
  return {
    text: bytes.toString(encoding),
    isLegacy: encoding === 'latin1',
    encode: (edited) => Buffer.from(edited, encoding),
  };
}

/** The lines, each with its end. */
export function linesOf(text: string): string[] {
  return text.split(text.includes('\n') ? /(?<=\n)/ : /(?<=\r)/);
}

export function withoutEnd(line: string): string {
  return line.replace(/\r{0,2}\n?$/, '');
}
