import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { CHECK, folderWith, plainEnvironment, until } from '../../support/cli.ts';

/** Runs `program` in a real terminal of 80 by 24, with `cwd` as its home and `check` on its PATH. */
export async function withTerminal(program, cwd, use) {
  const own = folderWith();
  symlinkSync(CHECK, join(own, 'check'));
  const env = { ...plainEnvironment(), HOME: cwd, SHELL: '/bin/sh', PATH: `${own}:${process.env.PATH}` };
  const tmux = async (...words) =>
    (await execa('tmux', ['-S', join(own, 'socket'), '-f', '/dev/null', ...words], { cwd, env, extendEnv: false }))
      .stdout;
  const screen = (...flags) => tmux('capture-pane', '-p', ...flags);
  await tmux('new-session', '-d', '-x', '80', '-y', '24', program);
  try {
    await use({
      type: (text) => tmux('send-keys', '-l', '--', text),
      screen,
      shows: async (isWanted) => {
        let last;
        // Each look costs a process, so it waits a little first.
        await until(async () => isWanted((last = await sleep(100).then(() => screen())))).catch(() => {
          throw new Error(`the screen stayed:\n${last.trimEnd()}`);
        });
      },
    });
  } finally {
    await tmux('kill-server');
  }
}
