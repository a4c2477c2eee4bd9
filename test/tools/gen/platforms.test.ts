import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { withHost } from '../../lab/host.ts';
import { OPENRC, RUNIT } from '../../lab/inits.ts';
import { DNF, PACMAN } from '../../lab/managers.ts';
import { needing } from '../../lab/needs.ts';

// Each installs the package `suite`, which owns the definition of the service `worker`.
const PLATFORMS = {
  'rpm and runit': [
    DNF,
    RUNIT,
    `printf '%s\\n' 'Name: suite' 'Version: 1.5' 'Release: 2' 'Summary: lab' 'License: MIT' 'BuildArch: noarch' 'AutoReq: no' \\
      %description %install 'install -D /etc/sv/worker/run %{buildroot}/etc/sv/worker/run' %files /etc/sv/worker/run >suite.spec
    rpmbuild --quiet -bb -D '_rpmdir /root' -D '__os_install_post %{nil}' suite.spec; rpm -i --nodeps noarch/suite-*.rpm`,
  ],
  'pacman and OpenRC': [
    PACMAN,
    OPENRC,
    `printf 'pkgname = suite\\npkgver = 1.5-2\\narch = any\\n' >.PKGINFO; tar -cf suite.pkg.tar .PKGINFO -C / etc/init.d/worker
    pacman -U --noconfirm --overwrite '*' suite.pkg.tar`,
  ],
};

for (const [platform, [manager, init, install]] of Object.entries(PLATFORMS)) {
  needing(
    test,
    'root',
    ...manager.needs,
    ...init.needs,
  )(`with ${platform}, auto goes from a package to its service, and back`, () =>
    withHost(async (host) => {
      const steps = [
        manager.start,
        init.start,
        init.define('worker', '/opt/worker 999'),
        install,
        init.enable('worker'),
        init.run('worker'),
      ];
      await host.sh(`exec >/root/log 2>&1\n${steps.join('\n')}`);
      for (const name of ['suite', 'worker']) {
        const { exit, stdout, stderr } = await host.check(['gen', 'auto', name]);
        assert.equal([exit, stderr], [0, '']);
        assert.equal(stdout.match(/assert_.*/g), [
          'assert_package suite',
          "assert_package_version suite '>=1.5'",
          'assert_service_enabled worker',
          'assert_service_running worker',
        ]);
      }
    }),
  );
}

test.run();
