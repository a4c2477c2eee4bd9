import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { withHost } from '../lab/host.ts';
import { needing } from '../lab/needs.ts';

const checkbookOf = (checks) => checks.map((one) => `@check "it" ${one}`).join('\n');

needing(test, 'root')('assert_no_dir spares the system and mounts, even where destruction is allowed', () =>
  withHost(async (host) => {
    await host.sh(
      'mkdir -p /srv/tree/m /srv/data; touch /media/kept /srv/data/kept; mount --bind /srv/data /srv/tree/m',
    );
    const paths = [
      '/',
      '//',
      '/media/..',
      '..',
      '/media',
      '../media/./',
      '/bin',
      '/bin/',
      '/proc/self/root/media',
      '/srv/tree',
      '/srv/tree/m',
    ];
    const { points } = await host.run(checkbookOf(paths.map((path) => `assert_no_dir ${path}`)), [
      '--allow-destructive',
    ]);
    assert.is(points.length, paths.length);
    for (const { diag } of points) assert.match(diag.fix_stderr, /is never removed/);
    await host.sh('test -f /media/kept && test -f /srv/data/kept && test -L /bin');
  }),
);

// A FUSE mount hangs while its descriptor is open and unread, and fails once that is closed.
const MOUNT_FUSE = `mknod /dev/fuse c 10 229; mkdir /srv/m; exec 3<>/dev/fuse
  mount -i -t fuse -o fd=3,rootmode=40000,user_id=0,group_id=0 none /srv/m`;
const onFuse = needing(test, 'root', '/dev/fuse');

onFuse('on a dead mount, nothing is taken for absent', () =>
  withHost(async (host) => {
    await host.sh(MOUNT_FUSE);
    const checks = [
      'assert_no_file /srv/m/a',
      'assert_no_dir /srv/m',
      'assert_file_not_contains /srv/m/a/b x',
      'assert_dir /srv/m/a',
    ];
    const { points } = await host.run(checkbookOf(checks));
    assert.equal(
      points.map(({ outcome, reason }) => `${outcome} ${/not connected/.test(reason)}`),
      checks.map(() => 'UNKNOWN true'),
    );
  }),
);

onFuse("a later check's hung mount does not hold up an earlier one", () =>
  withHost(async (host) => {
    await host.sh(`${MOUNT_FUSE}; sleep 600 &>/dev/null </dev/null &`);
    const checks = ['assert_file_mode /etc 755', 'assert_file_owner /etc root', 'assert_file_mode /srv/m/a 644'];
    assert.equal((await host.run(checkbookOf(checks), ['--timeout', '10s'])).outcomes, ['ok', 'ok', 'UNKNOWN']);
  }),
);

test.run();
