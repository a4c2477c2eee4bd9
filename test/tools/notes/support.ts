import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { check, folderWith } from '../../support/cli.ts';

/** A page with these lines of front matter. */
export function page(...lines) {
  return `---\n${lines.join('\n')}\n---\nText.\n`;
}

/** Runs `check notes` in a new folder of pages, with a home of its own. */
export async function notes(files, words = ['run'], { home = folderWith(), env = {}, ...options } = {}) {
  const cwd = typeof files === 'string' ? files : folderWith(files);
  const result = await check(['notes', ...words], { cwd, env: { HOME: home, ...env }, ...options });
  const read = (name) => readFileSync(join(cwd, name), 'utf8');
  return Object.assign(result, { cwd, home, read, lines: squeezed(result.stdout) });
}

export function squeezed(text) {
  return text.split('\n').map((line) => line.replace(/ +/g, ' '));
}

/** A run may cross midnight. */
export function undated(text) {
  const days = [0, 600_000].map((ago) => new Date(Date.now() - ago).toISOString().slice(0, 10));
  return days.reduce((rest, day) => rest.replaceAll(day, 'TODAY'), text);
}

/** Whether a process lives whose command line holds `word`. */
export function isRunning(word) {
  return readdirSync('/proc').some((pid) => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes(word);
    } catch {
      return false;
    }
  });
}

/** A number of seconds that nothing else sleeps for. */
export function longTime() {
  return `600.${Math.floor(Math.random() * 1e12)}`;
}
