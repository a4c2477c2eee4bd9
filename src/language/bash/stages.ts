import type { Command, Pipeline, SyntaxNode } from 'unbash';
import type { Stage } from '../ast.ts';
import { spanOf } from './fragment.ts';

const WRAPPERS = new Set(['command', 'sudo', 'env', 'nice', 'timeout']);

/** Programs whose exit tells that they could not look. With a file reader, that may be only a missing file. */
const TELLING: [programs: RegExp, exits: string, readsFiles: boolean][] = [
  [/^((z|bz|xz)?[ef]?grep|[gm]?awk|sed|jq|sort)$/, '2', true],
  [/^((z|bz|xz)?cat|tac|head|tail|cut|tr|uniq|wc|find|du)$/, '*', true],
  [/^(df|ss|netstat|lsmod|mount|sshd|auditctl|dmesg|ip6?tables-save)$/, '*', false],
  [/^ip6?tables$/, '[2-4]', false],
  [/^pgrep$/, '[23]', false],
];
/** These fail when what they are asked about is absent, or hardly ever. */
const ANSWERING =
  /^(echo|printf|seq|yes|date|uname|hostname|umask|getent|id|groups|dpkg(-query)?|rpm|pacman|apk|ls|stat|readlink|type|which|pidof|ps|systemctl|crontab|findmnt|ip|test|\[|assert_\w+)$/;
/** A redirection is all that these do, so that its failure is their answer. */
const ONLY_OPENS = /^(:|true|echo|printf|exec|cat|date)$/;

/** The program that a command runs, behind `sudo` and the like, if it is one of `known`. */
export function programOf(command: Command, known: readonly RegExp[]): string | undefined {
  const { name, args } = command;
  if (onlyLooksUp(command)) return undefined;
  const words = WRAPPERS.has(name?.value ?? '') ? args.map(({ text }) => text) : [name?.value ?? ''];
  return words.map((word) => word.replace(/.*\//, '')).find((word) => known.some((names) => names.test(word)));
}

function onlyLooksUp({ name, args }: Command): boolean {
  return name?.value === 'command' && /^-[vV]$/.test(args[0]?.text ?? '');
}

export function isNegated({ prefixes, commands }: Pipeline): boolean {
  return commands.length > 0 && prefixes.filter(({ type }) => type === 'Negation').length % 2 === 1;
}

/** Not in a word, and no condition of an `if` or a loop. */
export function isStatement(ancestors: readonly SyntaxNode[]): boolean {
  return !ancestors.some(
    (node, depth) =>
      node.type === 'Word' || node.type === 'HereDocBody' || ('clause' in node && node.clause === ancestors[depth + 1]),
  );
}

export function stageOf(node: SyntaxNode, shift: number): Stage {
  const span = spanOf(node, shift);
  if (node.type !== 'Command' || !node.name) return { span, program: 'a command', blindAt: '', isDoubtful: true };
  const known = programOf(node, [...TELLING.map(([programs]) => programs), ANSWERING]);
  const [, exits = '', readsFiles] = TELLING.find(([programs]) => programs.test(known ?? '')) ?? [];
  // Whoever silences a file reader may mean a missing file to count as empty. Processes come and go in any case.
  const readsProcesses = node.args.some(({ text }) => /^\/proc\/[^/]*\*/.test(text));
  const isSilenced =
    (Boolean(readsFiles) || known === 'ls' || known === 'stat') && (readsProcesses || hidesErrors(node, known ?? ''));
  const program = known ?? (/^[\w./+-]+$/.test(node.name.text) ? node.name.text : 'a command');
  return {
    span,
    program,
    blindAt: isSilenced ? '' : exits,
    isDoubtful: isSilenced || !(known || onlyLooksUp(node)),
    isSudo: node.name.value === 'sudo',
    redirectionsAt: redirectionsOf(node, shift),
  };
}

function hidesErrors({ args, redirects }: Command, program: string): boolean {
  return (
    redirects.some(
      (one) =>
        one.type === 'Redirect' &&
        one.target?.text === '/dev/null' &&
        (one.operator.startsWith('&>') || (one.descriptor?.type === 'FileDescriptor' && one.descriptor.value === 2)),
    ) ||
    (program.endsWith('grep') && args.some(({ text }) => /^-[a-zA-Z]*s[a-zA-Z]*$/.test(text)))
  );
}

function redirectionsOf({ name, args, redirects }: Command, shift: number): number | undefined {
  const wordsEnd = (args.at(-1) ?? name)?.end ?? 0;
  const isAnswer = redirects.some((one) => one.type === 'Redirect' && /\/dev\/(tcp|udp)/.test(one.target?.text ?? ''));
  const isLast = redirects.length > 0 && redirects.every(({ pos }) => pos >= wordsEnd);
  return isLast && !isAnswer && !ONLY_OPENS.test(name?.value ?? '') ? wordsEnd + shift : undefined;
}
