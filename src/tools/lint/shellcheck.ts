import { execa } from 'execa';
import type { Block, Checkbook } from '../../language/ast.ts';
import { blocksOf } from '../../language/bash/confirm.ts';
import { LoadError } from '../../language/problem.ts';
import type { Source } from '../../language/source.ts';
import { checkbooksOf } from '../../language/traverse.ts';
import type { Report } from './rule.ts';

/** Its time grows faster than the size of a script. */
const BLOCKS_AT_ONCE = 100;

const NOT_FOR_BLOCKS = [
  // Variables also come from other blocks and files, and go to names and templates; unset-variable knows that.
  2034, 2153, 2154, 2030, 2031,
  // Functions are called from short forms, and files are sourced on the node.
  2119, 2120, 2317, 2329, 1090, 1091,
  // In an assertion, `! …` counts wherever it stands.
  2251,
  // `a && b || exit 1` is a fair assertion; cannot-fail finds the one that lies.
  2015,
  // A `$` in single quotes is the rule where configuration is matched.
  2016,
];

interface Comment {
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
  code: number;
  message: string;
}

/** What ShellCheck finds in the blocks, at the checkbook's own places. Nothing, where it is not installed. */
export async function shellcheckReports(root: Checkbook): Promise<Report[]> {
  const reports: Report[] = [];
  for (const checkbook of checkbooksOf(root)) {
    const { setup, source } = checkbook;
    const others = blocksOf(checkbook).filter((block) => block !== setup);
    for (let done = 0; done < Math.max(others.length, Number(setup !== undefined)); done += BLOCKS_AT_ONCE) {
      const { script, offsets } = scriptOf(source, setup, others.slice(done, done + BLOCKS_AT_ONCE));
      const comments = await ask(script, source);
      if (!comments) return [];
      reports.push(...comments.flatMap((comment) => reportOf(comment, offsets, source)));
    }
  }
  return reports;
}

/** `offsets` has, for each line that comes from the checkbook, where it begins there. */
function scriptOf(
  { text }: Source,
  setup: Block | undefined,
  blocks: readonly Block[],
): { script: string; offsets: Map<number, number> } {
  const lines = ['set -e'];
  const offsets = new Map<number, number>();
  const add = ({ span }: Block, name: string, call: string): void => {
    let { start } = span;
    lines.push(`${name}() { :`);
    for (const line of text.slice(start, span.end).split('\n')) {
      offsets.set(lines.push(line), start);
      start += line.length + 1;
    }
    lines.push('}', call);
  };
  if (setup) add(setup, '__setup', '__setup');
  for (const [index, block] of blocks.entries()) add(block, `__block${index}`, `(__block${index})`);
  return { script: `${lines.join('\n')}\n`, offsets };
}

async function ask(script: string, { path }: Source): Promise<Comment[] | undefined> {
  const words = [
    '--norc',
    '--shell=bash',
    '--severity=info',
    '--format=json1',
    `--exclude=${NOT_FOR_BLOCKS.join(',')}`,
    '-',
  ];
  const { stdout, stderr, exitCode, code, shortMessage } = await execa('shellcheck', words, {
    input: script,
    reject: false,
    env: { SHELLCHECK_OPTS: '' },
  });
  if (code === 'ENOENT') return undefined;
  if ((exitCode === 0 || exitCode === 1) && stdout.startsWith('{'))
    return (JSON.parse(stdout) as { comments: Comment[] }).comments;
  throw new LoadError(
    `ShellCheck failed on ${path}: ${stderr.split('\n')[0] || shortMessage}; --no-shellcheck leaves it out`,
  );
}

function reportOf(
  { line, column, endLine, endColumn, code, message }: Comment,
  offsets: ReadonlyMap<number, number>,
  source: Source,
): Report[] {
  // ShellCheck counts code points, and a span UTF-16 units.
  const offsetOf = (row: number, at: number): number | undefined => {
    const start = offsets.get(row);
    return start === undefined
      ? undefined
      : start +
          Array.from(source.text.slice(start, start + 2 * at))
            .slice(0, at - 1)
            .join('').length;
  };
  const start = offsetOf(line, column);
  if (start === undefined) return [];
  const span = { start, end: offsetOf(endLine, endColumn) ?? start };
  return [
    {
      rule: 'shellcheck',
      code: `SC${code}`,
      source,
      span,
      message: `SC${code}: ${message}`,
      cure: `see https://www.shellcheck.net/wiki/SC${code}`,
    },
  ];
}
