import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { withHost } from '../lab/host.ts';
import { needing } from '../lab/needs.ts';

const onHost = needing(test, 'root');

/** The helpers find this first. It runs these branches of a `case` on its words, and then the real program. */
async function standIn(host, program, branches) {
  await host.write(
    `/usr/local/bin/${program}`,
    `#!/bin/bash\ncase "$*" in ${branches} ;; esac\nexec /usr/bin/${program} "$@"\n`,
  );
  await host.sh(`chmod +x /usr/local/bin/${program}`);
}

onHost('what another program writes at the moment of the rename is not lost', () =>
  withHost(async (host) => {
    await host.sh('echo first | tee added rewritten held');
    await standIn(host, 'mv', '-fT*/added) echo theirs >>/root/added ;; -fT*/rewritten) echo theirs >/root/rewritten');
    await standIn(host, 'ln', '-T*/new) echo theirs >/root/new');
    const { points } = await host.run(`setup { exec 3>>held; }
      teardown { echo late >&3; }
      @each name in added rewritten new held
      @check "$name" assert_file_line $name ours`);
    const read = (path) => host.sh(`xargs <${path}`);
    assert.is(await read('added'), 'first ours theirs');
    assert.is(await read(points[1].diag.backup_2), 'theirs');
    assert.match(points[1].diag.hint, /another program changed/);
    assert.equal([points[2].outcome, await read('new')], ['FIX FAILED', 'theirs']);
    assert.is(await read(points[3].diag.backup), 'first late');
  }),
);

onHost('a fix that is killed leaves no garbled file, and no half backup', () =>
  withHost(async (host) => {
    await host.sh("printf 'drop this\\nPermitRootLogin no\\n' | tee linked >copied; ln linked twin");
    await standIn(host, 'truncate', '*) kill -KILL 0');
    await standIn(host, 'cp', '-a*/copied) echo dr >"${!#}"; kill -KILL 0');
    const { points, outcomes } = await host.run(
      '@each name in linked copied\n@check "$name" assert_file_not_contains $name drop',
    );
    assert.equal(outcomes, ['FIX FAILED', 'FIX FAILED']);
    assert.match(points[0].diag.hint, /has its old content again/);
    assert.is(await host.sh('cat linked copied | xargs'), 'drop this PermitRootLogin no drop this PermitRootLogin no');
    assert.is(await host.sh('find /var/lib/check/v1/backups/* -type f -printf %f'), 'linked');
  }),
);

onHost('runs in two PID namespaces take turns, also where one is slow', () =>
  withHost(async (host) => {
    await host.write(
      '/root/slow.check',
      `@check "a" assert_file_line /srv/f slow --validate 'touch began; sleep 7 # %s'`,
    );
    await host.write(
      '/root/quick.check',
      'setup { until [ -e began ]; do sleep 0.1; done; }\n@check "a" assert_file_line /srv/f quick',
    );
    const runs = ['slow', 'quick'].map((name) =>
      host.check(['run', `${name}.check`, '--via', 'unshare -fp --mount-proc']),
    );
    for (const { exit, stdout } of await Promise.all(runs)) assert.is(exit, 4, stdout);
    assert.is(await host.sh('xargs </srv/f'), 'slow quick');
  }),
);

test.run();
