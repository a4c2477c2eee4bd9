import { styleText } from 'node:util';
import type { Category, Outcome } from '../engine/results.ts';

export type Paint = (role: Outcome | Category | 'detail' | 'strong', text: string) => string;

const STYLES = {
  ok: 'green',
  fixed: 'yellow',
  failed: 'red',
  'fix-failed': 'red',
  'no-fix': 'red',
  'would-fix': 'red',
  unknown: 'magenta',
  skipped: 'cyan',
  waived: 'cyan',
  detail: 'dim',
  strong: 'bold',
} as const;

export function isTerminal(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY && process.env['TERM'] !== 'dumb';
}

/** FORCE_COLOR counts only with `mayBeForced`: CI systems set it, and colour would break a format that programs read. */
export function paintFor(stream: NodeJS.WriteStream | undefined, { mayBeForced = false } = {}): Paint {
  const isForced = mayBeForced && !['', '0', 'false'].includes(process.env['FORCE_COLOR'] ?? '');
  return stream && (isTerminal(stream) || isForced) && !process.env['NO_COLOR']
    ? (role, text) => styleText(STYLES[role], text, { validateStream: false })
    : (_, text) => text;
}
