import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/**
 * Writes `count` pages into `folder`, and returns two commands that run the same `bash -lc` checks, four at a time.
 * Both need `env`: its empty home keeps anyone's own profile out of the figures. Each exits 0 only if every check held,
 * and the last line of ours is then `summary`.
 */
export function notesWorkload(folder, count = 1000) {
  const [pages, home, list] = ['pages', 'home', 'commands'].map((name) => join(folder, name));
  for (const path of [pages, home]) mkdirSync(path, { recursive: true });
  const kinds = [(page) => `test -s ${page}`, () => 'command -v ls', (page, id) => `grep -q "^id: ${id}" ${page}`];
  const commands = Array.from({ length: count }, (_, index) => {
    const id = `page-${index}`;
    const page = join(pages, `${id}.md`);
    const command = kinds[index % kinds.length](page, id);
    writeFileSync(
      page,
      `---\nid: ${id}\ndescription: one of many\ncheck: '${command}'\nstatus: unverified\n---\n\n## Use\n\nText.\n`,
    );
    return command;
  });
  writeFileSync(list, commands.map((command) => `${command}\0`).join(''));
  return {
    ours: ['check', 'notes', 'run', '--dir', pages],
    xargs: ['xargs', '-0', '-P4', '-n1', '-a', list, 'bash', '-lc'],
    env: { HOME: home },
    summary: `verified=${count} failing=0 unknown=0 doc=0 retired=0 nocheck=0`,
  };
}
