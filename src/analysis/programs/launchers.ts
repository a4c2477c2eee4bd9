import { type Field, joined, known } from '../values.ts';
import { type Conduct, destruction, type Program, type Programs } from './conduct.ts';
import { filledIn } from './files.ts';
import { hasWord, readOptions } from './options.ts';
import { ENVIRONMENT } from './text.ts';

/** It runs the command that follows its own options and `skipped` further words. */
function wrapper(valued: string, skipped: number = 0, conduct: Conduct = {}): Program {
  return (args) => ({ runs: [readOptions(args, valued, true).operands.slice(skipped)], isWrapper: true, ...conduct });
}

function interpreter(inline: string, valued: string = ''): Program {
  return (args, input) => {
    const { operands, has, values } = readOptions(args, `${inline} ${valued}`, true);
    const conduct: Conduct = { capabilities: ['EXEC'], foreign: true, passes: [input], mentions: operands };
    const texts = values(...inline.split(' '));
    if (texts.length > 0) return { ...conduct, code: joined(texts, '\n'), writes: has('i') ? operands : [] };
    if (has('m', 'version', 'v', 'V')) return conduct;
    return operands[0] && operands[0].text !== '-'
      ? { ...migration(operands), ...conduct, script: operands[0] }
      : { ...conduct, code: input };
  };
}

/** The programs that run other code. */
export const LAUNCHERS: Programs = {
  'sh bash dash ash ksh zsh mksh': shell,
  'python python2 python3 pypy3': interpreter('c', 'm W X'),
  'perl ruby lua': interpreter('e E', 'I M r'),
  'node nodejs': interpreter('e p eval print', 'r'),
  php: interpreter('r', 'd'),
  'tclsh expect pwsh fish': interpreter('c'),
  'rails rake alembic flyway liquibase prisma django-admin manage.py artisan': (args, _, name) => ({
    capabilities: ['EXEC'],
    ...migration([known(name), ...args]),
  }),
  make: (args) => ({
    capabilities: ['EXEC'],
    installs: [joined([readOptions(args, 'C f j').values('C')[0] ?? known('.'), known('Makefile')], '/')],
  }),

  'sudo doas pkexec': (args, input, name) => {
    const { operands, has } = readOptions(args, 'u g C D h p r t T U user group chdir prompt', true);
    const conduct: Conduct = {
      capabilities: ['EXEC'],
      summary: `${name} runs a command as another user`,
      isWrapper: true,
    };
    if (has('l', 'list', 'v', 'V', 'K')) return { capabilities: ['SYSTEM'] };
    return operands.length === 0 && has('s', 'i')
      ? { ...conduct, code: input }
      : { ...conduct, runs: [withoutAssignments(operands)] };
  },
  'su runuser sg script': (args, input, name) => {
    const { operands, values, has } = readOptions(args, 'c command s shell u user g G');
    const conduct: Conduct = { capabilities: ['EXEC'], summary: `${name} runs a command`, isWrapper: true };
    if (has('u', 'user')) return { ...conduct, runs: [readOptions(args, 'u user g G', true).operands] };
    return { ...conduct, code: values('c', 'command')[0] ?? (name === 'sg' ? operands[1] : undefined) ?? input };
  },
  env: (args) => {
    const { operands, values } = readOptions(args, 'u C S unset chdir split-string', true);
    const [line] = values('S', 'split-string');
    const argv = withoutAssignments(operands.filter(({ text }, at) => at > 0 || text !== '-'));
    if (line) return { code: joined([line, ...operands], ' '), isWrapper: true };
    return argv.length > 0 ? { runs: [argv], isWrapper: true } : ENVIRONMENT;
  },
  'nohup setsid busybox toybox eatmydata fakeroot unbuffer chronic torsocks proxychains': wrapper(''),
  'nice ionice stdbuf time strace ltrace setpriv sshpass': wrapper('n c i o e f p reuid regid'),
  timeout: wrapper('s k signal kill-after', 1, { isWrapper: false }),
  'taskset chrt': wrapper('', 1),
  chroot: wrapper('', 1, { capabilities: ['EXEC'] }),
  'unshare nsenter systemd-run': wrapper('t u p E unit property target', 0, { capabilities: ['EXEC'] }),
  flock: (args) => {
    const [, ...argv] = readOptions(args, 'w E timeout', true).operands;
    return argv[0]?.text === '-c' ? { code: argv[1] } : { runs: argv.length > 0 ? [argv] : [] };
  },
  watch: (args) => ({ code: joined(readOptions(args, 'n', true).operands, ' ') }),
  'at batch': (_, input) => ({ capabilities: ['SYSTEM'], changes: true, code: input }),
  'xargs parallel': (args, input) => {
    const { operands, values, has } = readOptions(args, 'I n P L d s E a j max-args max-procs delimiter', true);
    const argv = operands.length > 0 ? operands : [known('echo')];
    const mark = values('I')[0]?.text ?? (has('i', 'replace') ? '{}' : undefined);
    if (mark)
      return {
        runs: [argv.map((word) => filledIn(word, mark, { ...input, text: input.text.trim() }))],
        feeds: known(''),
      };
    const words = has('0', 'null', 'd') ? input.text.split('\n') : input.text.split(/\s+/);
    return {
      runs: [
        [
          ...argv,
          ...words
            .filter(Boolean)
            .slice(0, 100)
            .map((text) => ({ ...input, text })),
        ],
      ],
      feeds: known(''),
    };
  },
  'docker podman kubectl': (args, _, name) => {
    const [verb = known(''), ...rest] = readOptions(args, 'H n namespace context', true).operands;
    const conduct: Conduct = { capabilities: ['EXEC', 'SYSTEM'] };
    if (verb.text === 'exec') {
      const argv = readOptions(rest, 'e u w c n env user workdir', true).operands.slice(1);
      return { ...conduct, runs: [argv.slice(argv.findIndex(({ text }) => text === '--') + 1)] };
    }
    const words = [verb, ...readOptions(rest).operands.slice(0, 1)];
    const isLoss = hasWord(words, 'volume system pvc pv namespace') && hasWord(words, 'rm prune delete');
    return {
      capabilities:
        hasWord([verb], 'run pull push build') || name === 'kubectl'
          ? ['EXEC', 'SYSTEM', 'NETWORK']
          : conduct.capabilities,
      changes: hasWord(
        words,
        'run start stop restart kill rm rmi pull build create prune up down apply delete scale patch',
      ),
      deeds: isLoss ? destruction(`${name} ${joined(words, ' ').text} deletes stored data`) : [],
    };
  },
};

function shell(args: readonly Field[], input: Field): Conduct {
  const { operands, has } = readOptions(
    args.map((arg) => ({ ...arg, text: arg.text.replace(/^\+(?=\w+$)/, '-') })),
    'o O rcfile init-file',
    true,
  );
  const [first, ...rest] = operands.filter(({ text }, at) => at > 0 || text !== '-');
  if (has('n', 'version')) return {};
  const conduct: Conduct = { capabilities: ['EXEC'], summary: 'starts a shell', isWrapper: true };
  if (has('c')) return { ...conduct, code: first, arguments: rest.slice(1) };
  if (!first || has('s') || first.text === '/dev/stdin') return { ...conduct, code: input, arguments: operands };
  return { ...conduct, script: first, arguments: rest };
}

/** A change of a database's schema can drop what no backup holds. */
function migration(argv: readonly Field[]): Conduct {
  const line = joined(argv, ' ').text;
  const applies =
    /\b(db:(migrate|drop|reset)|(manage\.py|django-admin|artisan|flyway) migrate|alembic (up|down)grade|liquibase update|migrate (deploy|reset))( |$)/.test(
      line,
    );
  return applies && !hasWord(argv, '--check --plan --pretend --sql')
    ? { changes: true, deeds: destruction('this applies a schema migration', 'unknown') }
    : {};
}

function withoutAssignments(words: readonly Field[]): Field[] {
  const start = words.findIndex(({ text }) => !/^\w+=/.test(text));
  return start < 0 ? [] : words.slice(start);
}
