import { printable } from '../text/printable.ts';

// Several readers take even `\# TODO` for a directive, and people search for `# FIXED`.
const FORGED_DIRECTIVE = /#(?=\s*(?:todo|skip|time=|fix|no fix|would fix|unknown))/i;

/** Users' text, made unable to end a test line, to begin a directive or to open a subtest. */
export function lineText(text: string): string {
  return text
    .split(FORGED_DIRECTIVE)
    .map((piece) => printable(piece.replace(/[\\#]/g, '\\$&')))
    .join('\\x23')
    .replace(/\{(?=\s*$)/, '\\x7b');
}

/** A YAML scalar that prove can read as well: on one line, in double quotes. */
export function yamlValue(value: string | number): string {
  return typeof value === 'number' ? String(value) : `"${printable(value.replace(/["\\]/g, '\\$&'))}"`;
}

/** A comment; `# Subtest` would begin a subtest. */
export function comment(text: string): string {
  return `# ${printable(text).replace(/^(?=\s*subtest)/i, './')}`;
}
