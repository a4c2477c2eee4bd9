import type { Command } from 'commander';

export function addHelpCommand(program: Command): void {
  program
    .command('help')
    .description("show the manual: a page, a command, a keyword, or a helper's usage, fix and source")
    .argument('[subject...]', 'such as language, run, @when or assert_user; helpers lists the helpers')
    .action(async (words: string[]) => {
      const [{ helpText }, { screenOf, show }] = await Promise.all([
        import('../tools/manual/help.ts'),
        import('../tools/manual/pager.ts'),
      ]);
      await show(helpText(program, words, screenOf(process.stdout)));
    });
}
