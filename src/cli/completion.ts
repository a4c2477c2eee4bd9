import { Argument, type Command } from 'commander';

export function addCompletionCommand(program: Command): void {
  const load = (): Promise<typeof import('../tools/manual/completion/complete.ts')> =>
    import('../tools/manual/completion/complete.ts');
  program
    .command('completion')
    .description('print the script that teaches a shell to complete this command')
    .addArgument(new Argument('<shell>', 'the shell that will read it').choices(['bash', 'zsh', 'fish']))
    .action(async (shell: string) => void process.stdout.write((await load()).completionScript(shell)));
  // The scripts ask this at each Tab, so they never go stale.
  program
    .command('__complete', { hidden: true })
    .argument('<word...>')
    .action(async (words: string[]) => void process.stdout.write(await (await load()).complete(program, words)));
}
