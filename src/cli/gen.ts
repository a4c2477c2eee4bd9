import { Argument, type Command } from 'commander';
import { Interruption } from '../channel/interruption.ts';
import { type Kind, KINDS } from '../tools/gen/kinds.ts';
import { LoadError } from '../language/problem.ts';
import { describeError } from '../text/system-error.ts';
import { addHostOptions, type HostFlags, hostsOf } from './host-options.ts';
import { interruptOnSignals } from './signals.ts';

const EXIT_STATUS = `
Exit status:
  0  every name is described
  1  a name gave no check
  2  a usage error
  3  the host, or a part of it, could not be looked at`;

export function addGenCommand(program: Command): void {
  const command = program
    .command('gen')
    .description('print checks for what is true of a host now; change nothing')
    .addArgument(new Argument('<kind>', 'what the names are; auto finds all that bears a name').choices(KINDS))
    .argument('<name...>', 'such as nginx, /etc/hosts, 53/udp or net.ipv4.ip_forward')
    .addHelpText('after', EXIT_STATUS);
  addHostOptions(command).action(genCommand);
}

async function genCommand(kind: Kind, names: string[], flags: HostFlags): Promise<void> {
  const [{ generate }, { refuseMalformed }, { readable }] = await Promise.all([
    import('../tools/gen/generate.ts'),
    import('../tools/gen/names.ts'),
    import('../tools/gen/bytes.ts'),
  ]);
  for (const name of names) refuseMalformed(kind, name);
  const { hosts } = await hostsOf(flags);
  const [host] = hosts;
  if (!host || hosts.length > 1) throw new LoadError(`gen looks at one host, and ${hosts.length} are named`);
  const interruption = new Interruption();
  interruptOnSignals(interruption, () => {});
  const { checkbook, remarks, exitStatus } = await generate(host, kind, names, interruption);
  if (!interruption.isStopping) {
    process.stdout.write(checkbook, (error?: NodeJS.ErrnoException | null) => {
      if (error && error.code !== 'EPIPE') say(`cannot write the checks: ${describeError(error)}`);
    });
    for (const { text } of remarks) say(readable(text));
  }
  process.exitCode = interruption.exitStatus ?? exitStatus;
}

function say(text: string): void {
  process.stderr.write(`check: ${text}\n`);
}
