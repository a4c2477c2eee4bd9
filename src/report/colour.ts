import { styleText } from 'node:util';
import type { Outcome } from '../engine/results.ts';

export type Paint = (role: Outcome | 'detail', text: string) => string;

const STYLES = {
  ok: 'green',
  fixed: 'yellow',
  'fix-failed': 'red',
  'no-fix': 'red',
  'would-fix': 'red',
  unknown: 'magenta',
  skipped: 'cyan',
  waived: 'cyan',
  detail: 'dim',
} as const;

export function isTerminal(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY && process.env['TERM'] !== 'dumb';
}

export function paintFor(stream: NodeJS.WriteStream): Paint {
  return isTerminal(stream) && !process.env['NO_COLOR']
    ? (role, text) => styleText(STYLES[role], text)
    : (_, text) => text;
}
