import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { withHost } from '../../lab/host.ts';
import { needing } from '../../lab/needs.ts';
import { ROOT } from '../../support/cli.ts';

const DETECT = `source ${ROOT}/asserts/lib/probes/platform.sh; check::detect_platform`;
const onHost = needing(test, 'root', 'dnf', 'zypper', 'pacman', 'dpkg-query');

onHost('with several managers installed, the distribution decides', () =>
  withHost(async (host) => {
    const detected = async (release, given = '') => {
      await host.sh(`rm /etc/os-release; ${given}`);
      await host.write('/etc/os-release', release);
      return host.sh(`set +e; ${DETECT}; echo $CHECK_DISTRO $CHECK_FAMILY $CHECK_VERSION $CHECK_PKG`);
    };
    assert.is(await detected('ID=linuxmint\nID_LIKE="ubuntu debian"\nVERSION_ID="22"\n'), 'linuxmint debian 22 apt');
    assert.is(await detected('ID="rocky"\nID_LIKE="rhel centos fedora"\nVERSION_ID="9.4"'), 'rocky redhat 9.4 dnf');
    assert.is(await detected("ID='sles'\nVERSION_ID=15.6\n"), 'sles suse 15.6 zypper');
    assert.is(await detected('ID=manjaro\nID_LIKE=arch\n'), 'manjaro arch pacman');
    assert.is(await detected('ID=alpine\n'), 'alpine alpine none');
    assert.is(await detected('ID=centos\n', 'mv /usr/bin/dnf /usr/bin/yum'), 'centos redhat yum');
    assert.is(await detected('ID=own\n', 'rm /usr/bin/{yum,zypper,pacman}'), 'own own apt');
  }),
);

onHost('detection starts no process, and finds sbin for a user whose PATH lacks it', () =>
  withHost(async (host) => {
    // The host has process ids of its own, so only this script uses any up.
    const [forks, path, machine] = (
      await host.sh(`set +e; PATH=/usr/bin:relative::/opt/bin
        true & first=$!; ${DETECT}; true & echo $(($! - first - 1)); echo $__library_path; echo $CHECK_ARCH`)
    ).split('\n');
    assert.is(forks, '0');
    assert.is(path, '/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin:/opt/bin');
    assert.is(machine, await host.sh('uname -m'));
  }),
);

onHost('without an init system, nothing is said of a service', () =>
  withHost(async (host) => {
    await host.sh('rm -r /etc/init.d');
    const { points } = await host.run('@check "gone" assert_no_service anything');
    assert.match(`${points[0].outcome} ${points[0].reason}`, /^UNKNOWN .*no known init system/);
  }),
);

test.run();
