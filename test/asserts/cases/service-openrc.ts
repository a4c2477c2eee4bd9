import { OPENRC, SYSV } from '../../lab/inits.ts';
import { OLD_USERLAND } from '../software/old-userland.ts';
import { daemon, isRunning, serviceFamily } from '../software/service-cases.ts';

export default serviceFamily(OPENRC, {
  needs: [...OPENRC.needs, ...OLD_USERLAND.needs],
  given: [
    ...['crashed', 'early', 'spare'].map((name) => OPENRC.define(name, daemon(name))),
    OPENRC.define('watched', daemon('watched'), 'supervisor=supervise-daemon'),
    OPENRC.define('looping', '/bin/sleep 0.5', 'supervisor=supervise-daemon\nrespawn_max=0'),
    `rc-update add early boot; rc-update add spare recovery
    rc-service watched start; rc-service crashed start; kill -9 $(cat /run/crashed.pid)`,
    SYSV.define('legacy', daemon('legacy')),
    SYSV.run('legacy'),
    OLD_USERLAND.given,
    // OpenRC's cache of dependencies is now out of date.
    `touch -d '+1 second' /etc/init.d/idle`,
  ].join('\n'),
  cases: [
    { check: 'assert_service_running legacy', is: 'ok', why: 'OpenRC keeps no record of an LSB script' },
    { check: 'assert_service_enabled early', is: 'ok' },
    { check: 'assert_service_running watched', is: 'ok' },
    { check: 'assert_no_service spare', is: 'ok', why: 'a boot does not enter that runlevel' },
    {
      check: 'assert_service_running crashed',
      is: 'FIXED',
      expected: 'running',
      found: 'crashed',
      confirm: isRunning('crashed'),
    },
    {
      check: 'assert_service_running looping',
      is: 'FIX FAILED',
      expected: 'running',
      found: 'stopped',
      says: /did not stay up/,
      confirm: 'rc-service looping stop',
    },
    { check: 'assert_service_masked idle', is: 'UNKNOWN', reason: /only systemd has masks, and this node runs openrc/ },
  ],
});
