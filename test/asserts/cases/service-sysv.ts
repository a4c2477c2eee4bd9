import { script, SYSV, unit } from '../../lab/inits.ts';
import { daemon, serviceFamily } from '../software/service-cases.ts';

const family = serviceFamily(SYSV, {
  minimal: true,
  given: [
    ...['removed', 'switched-off', 'graphical', 'barred'].map((name) => SYSV.define(name, daemon(name))),
    'rm /opt/removed-daemon; ln -s /dev/null /etc/systemd/system/barred.service',
    'update-rc.d switched-off defaults-disabled; ln -s ../init.d/graphical /etc/rc5.d/S01graphical',
    script('/etc/init.d/mute', '#!/bin/sh\necho "Usage: $0 start|stop"; exit 3'),
    script('/etc/init.d/unsure', '#!/bin/sh\nexit 4'),
    unit('modern.service', '[Service]|ExecStart=/bin/true'),
  ].join('\n'),
  cases: [
    {
      check: '{ [ "$CHECK_INIT" = sysv ]; } no-fix',
      is: 'ok',
      why: 'systemctl is installed, but systemd does not run',
    },
    { check: 'assert_no_service removed', is: 'ok', why: 'the script of a removed package exits 0' },
    { check: '{ ! assert_service_enabled graphical && ! assert_no_service graphical; } no-fix', is: 'ok' },
    {
      check: 'assert_service_enabled switched-off',
      is: 'FIXED',
      expected: 'enabled',
      found: 'disabled',
      confirm: SYSV.isEnabled('switched-off'),
    },
    { check: 'assert_no_service mute', is: 'UNKNOWN', reason: /has no status action/ },
    { check: 'assert_service_running unsure', is: 'UNKNOWN', reason: /exit 4/ },
    { check: 'assert_no_service modern', minimal: false, is: 'UNKNOWN', reason: /systemd is not running/ },
    { check: 'assert_service_enabled barred', is: 'UNKNOWN', reason: /masked for systemd/ },
  ],
});

// update-rc.d is written in Perl, which a minimal node lacks.
const changesLinks = ({ check, is }) => is === 'FIXED' && !check.startsWith('assert_service_running');

export default { ...family, cases: family.cases.map((one) => (changesLinks(one) ? { ...one, minimal: false } : one)) };
