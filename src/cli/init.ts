import type { Command } from 'commander';

export function addInitCommand(program: Command): void {
  program
    .command('init')
    .description('write a small checkbook to start from; never overwrite one')
    .argument('[path]', 'the new file, a folder for site.check, or - for standard output', 'site.check')
    .action(async (path: string) => {
      const { init } = await import('../tools/gen/init.ts');
      process.stdout.write(init(path));
    });
}
