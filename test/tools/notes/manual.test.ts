// Runs what docs/notes.md shows.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { snippetOf } from '../build/support.ts';
import { withHost } from '../../lab/host.ts';
import { needing } from '../../lab/needs.ts';
import { CHECK, check, folderWith, ROOT } from '../../support/cli.ts';
import { page } from './support.ts';

const snippet = (text) => snippetOf('notes.md', text);

test('the example gives the lines that are shown', async () => {
  const [command, ...shown] = snippet('$ check notes').trimEnd().split('\n');
  const { exit, stdout, stderr } = await check(command.split(' ').slice(2), { cwd: ROOT, env: { HOME: folderWith() } });
  assert.equal([exit, stderr, stdout], [0, '', shown.join('\n')]);
});

needing(test, 'root')("the nightly timer's service records a failure, and does not fail", () =>
  withHost(
    async (host) => {
      for (const unit of ['notes.service', 'notes.timer'])
        await host.write(`/root/.config/systemd/user/${unit}`, snippet(`# ${unit}`));
      await host.write('/root/notes/a.md', page('check: false'));
      const state = await host.sh(`: >/root/.profile; ln -sf ${CHECK} /usr/local/bin/check
        [ -e /usr/local/bin/node ] || ln -s ${process.execPath} /usr/local/bin/node
        systemctl start user@0; export XDG_RUNTIME_DIR=/run/user/0
        systemctl --user enable --now notes.timer; systemctl --user start notes.service
        systemctl --user show --value -p NextElapseUSecRealtime notes.timer; cat /root/notes/a.md`);
      assert.match(state, /04:30:00[^]*status: failing/);
    },
    { systemd: true },
  ),
);

test.run();
