import type { Requirement } from '../language/ast.ts';
import { comparisonsIn, isVersion } from '../language/requirements.ts';
import { quoteAll } from '../text/shell-quote.ts';

/** Packages and clouds name a processor in one way, and `uname -m` in another. */
const ARCH_NAMES = [
  ['x86_64', 'amd64'],
  ['aarch64', 'arm64'],
];

/** A requirement's words. Saved probes know it by this. */
export function requirementText({ words }: Requirement): string {
  return quoteAll(words.map(({ text }) => text));
}

/** The call into requirements.sh that tests a well-formed requirement. */
export function requirementCall({ words }: Requirement): string {
  const [kind = '', ...rest] = words.map(({ text }) => text);
  if (kind === 'root') return 'check::demand_root';
  if (kind === 'command') return `check::demand_commands ${quoteAll(rest)}`;
  if (kind === 'tool') {
    const comparisons = isVersion(rest[0] ?? '') ? comparisonsIn(rest.shift() ?? '') : [];
    return `check::demand_tool ${quoteAll([comparisons?.join(' ') ?? '', ...rest])}`;
  }
  const names = rest
    .map((name) => name.toLowerCase())
    .map((name) => (kind === 'arch' && ARCH_NAMES.find((same) => same.includes(name))?.[0]) || name);
  return `check::demand_platform ${kind} "$CHECK_${kind.toUpperCase()}" ${quoteAll(names)}`;
}
