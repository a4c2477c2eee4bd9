import { existsSync } from 'node:fs';
import { join } from 'node:path';

/** Where .ci/install puts what is no Debian package, or must not be installed as one. */
export const LAB_CACHE = process.env.CHECK_LAB_CACHE ?? '/var/cache/check-lab';
export const BASH_44 = join(LAB_CACHE, 'bash-4.4/bin');

const FOLDERS = [...(process.env.PATH ?? '').split(':'), '/usr/sbin', '/sbin'];

function isMet(need) {
  if (need === 'root') return process.getuid() === 0 && existsSync(LAB_CACHE);
  return need.startsWith('/') ? existsSync(need) : FOLDERS.some((folder) => existsSync(join(folder, need)));
}

/**
 * `test`, for tests that need more than Node and bash: `root` (for a disposable host), a program or a path. Where one is
 * lacking they are skipped, with the reason; under CHECK_LAB=required they fail.
 */
export function needing(test, ...needs) {
  const lacking = needs
    .filter((need) => !isMet(need))
    .map((need) => (need === 'root' ? 'root, after .ci/install' : need));
  if (lacking.length === 0) return test;
  const reason = `needs ${lacking.join(' and ')}`;
  return (name) => {
    if (process.env.CHECK_LAB === 'required') return test(name, () => Promise.reject(new Error(reason)));
    console.log(`skipped: ${name}: ${reason}`);
  };
}
