import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { quote } from '../../src/text/shell-quote.ts';
import { check, folderWith } from '../support/cli.ts';
import { BASH_44 } from './needs.ts';

/** For `needing`. */
export const MINIMAL_NEEDS = ['root', 'busybox', BASH_44];

/**
 * The words that run a program on a disposable host, seen in a certain way. Its files are the host's own.
 * - `as`: as this user, with the PATH that ssh gives one, which has no sbin
 * - `without`: these programs are not installed
 * - `minimal`: no program is installed but bash 4.4 and BusyBox
 * - `env`: more of the environment
 */
export function nodeWords(host, { as = 'root', without = [], minimal = false, env = {} } = {}) {
  const settings = Object.entries(env).map(([name, value]) => `${name}=${value}`);
  const view = [join(import.meta.dirname, 'view'), as, minimal ? BASH_44 : '', without.join(' ')];
  return [...host.enter, 'env', '-i', 'unshare', '--mount', ...view, ...settings];
}

/** Runs `checkbook` on such a node, from a controller outside it. */
export function runOn(node, checkbook, words = [], files = {}) {
  const cwd = folderWith({
    ...files,
    'test.check': checkbook,
    'bin/bash': `#!/bin/bash\ncd /\nPATH=${quote(process.env.PATH)} exec ${node.map(quote).join(' ')} bash "$@"\n`,
  });
  chmodSync(join(cwd, 'bin/bash'), 0o755);
  return check(['run', 'test.check', ...words], { cwd, env: { PATH: `${cwd}/bin:${process.env.PATH}` } });
}
