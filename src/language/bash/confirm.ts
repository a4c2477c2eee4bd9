import { quote } from '../../text/shell-quote.ts';
import type { Block, Checkbook, Item } from '../ast.ts';
import { codeText } from '../code-text.ts';
import { MAX_PROBLEMS } from '../limits.ts';
import type { Problem } from '../problem.ts';
import type { TrimmedSource } from '../trimmed-source.ts';

// bash parses the whole line before it runs the `return`, so nothing of the block runs. `bash -n` would take a process
// for each block. The subshell is there because bash 5.2 exits at an error inside $(…).
const PROBE = String.raw`shopt -s extglob
parses() { eval "return 0; { :; $1"$'\n}'; }
base=$(parses ')' 2>&1); base=${'$'}{base#*line }; echo "${'$'}{base%%:*}"
(for block in "${'$'}{blocks[@]}"; do parses "$block" || exit; done) 2>/dev/null && exit
for index in "${'$'}{!blocks[@]}"; do
  message=$(parses "${'$'}{blocks[index]}" 2>&1) && continue
  printf '%s %s\n' "$index" "${'$'}{message%%$'\n'*}"
  ((++count < ${MAX_PROBLEMS})) || break
done`;

/** Asks this machine's bash, if it has a recent one, about each block: it refuses some that the bash parser accepts. */
export async function bashProblems(checkbooks: readonly Checkbook[]): Promise<Problem[]> {
  const blocks = checkbooks.flatMap((checkbook) =>
    blocksOf(checkbook).map((block) => ({ block, source: checkbook.source })),
  );
  if (blocks.length === 0) return [];
  const { execa } = await import('execa');
  const words = blocks.map(({ block, source }) => quote(codeText(source, block))).join('\n');
  const input = `((BASH_VERSINFO[0] >= 4)) || exit\nblocks=(${words})\n${PROBE}\n`;
  // bash reads a script from a pipe byte by byte, but not what `$(<…)` or cat gives it.
  const { stdout } = await execa('bash', ['--norc', '-p', '-c', 'eval "$(cat)"'], {
    input,
    reject: false,
    env: { LC_ALL: 'C', POSIXLY_CORRECT: undefined },
    stderr: 'ignore',
  });
  const [base, ...complaints] = (stdout ?? '').split('\n');
  return complaints.flatMap((complaint) => {
    const [, index, line, message = ''] = /^(\d+) .*?line (\d+): (.*)/.exec(complaint) ?? [];
    const found = blocks[Number(index)];
    return found ? [problemIn(found.source, found.block, Number(line) - Number(base), message)] : [];
  });
}

function problemIn(source: TrimmedSource, { span }: Block, linesDown: number, message: string): Problem {
  let start = span.start;
  for (let line = 0; line < linesDown; line++) {
    const next = source.text.indexOf('\n', start) + 1;
    if (next > 0 && next <= span.end) start = next;
  }
  start += Math.max(0, source.text.slice(start, span.end).search(/\S/));
  return { source, span: { start, end: start + 1 }, message: `bash refuses this: ${message}` };
}

/** The blocks that are written in this very file. */
export function blocksOf({ setup, teardown, items }: Checkbook): Block[] {
  const inItem = (item: Item): Block[] => [
    ...item.attributes.flatMap((attribute) => (attribute.type === 'when' ? [attribute.condition] : [])),
    ...(item.type === 'group' ? item.items.flatMap(inItem) : []),
    ...(item.type === 'check'
      ? [item.assertion, item.fix].filter((code): code is Block => typeof code !== 'string' && code.type === 'block')
      : []),
  ];
  return [...(setup ? [setup] : []), ...items.flatMap(inItem), ...(teardown ? [teardown] : [])];
}
