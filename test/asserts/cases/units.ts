// Units that are not what systemctl's one word says of them.
import { script, unit } from '../../lab/inits.ts';

const SLEEPS = '[Service]|ExecStart=/bin/sleep 1d';
const wantedBy = (name, target, more = '') => unit(`${name}.service`, `${SLEEPS}|[Install]|WantedBy=${target}|${more}`);
const wrapper = (name) => `
  ${unit(`${name}.service`, `[Unit]|Wants=${name}@a.service ${name}@b.service|[Service]|Type=oneshot|RemainAfterExit=yes|ExecStart=/bin/true`)}
  ${unit(`${name}@.service`, `[Unit]|PartOf=${name}.service|${SLEEPS}|[Install]|WantedBy=multi-user.target`)}`;
const notAtBoot = (name, found) => ({
  check: `assert_service_enabled ${name}`,
  is: 'FIX FAILED',
  expected: 'enabled',
  found,
});
const gone = (name, found, confirm, why) => ({
  check: `assert_no_service ${name}`,
  is: 'FIXED',
  expected: /stopped/,
  found,
  confirm,
  why,
});
const pidOf = (name) => `systemctl show -p MainPID ${name}`;

export default {
  systemd: true,
  ignoring: /^unit flapping|^\/run\/wall/,
  given: `
    ${['whole', 'lame', 'stray', 'partial'].map(wrapper).join('\n')}
    ${wantedBy('misspelt', 'multiuser.target')}; ${wantedBy('corrected', 'multiuser.target')}; ${wantedBy('desktop', 'graphical.target')}
    ${unit('stack.target', '[Install]|WantedBy=multi-user.target')}; ${wantedBy('stacked', 'stack.target')}
    ${unit('unloadable.service', '[Service]|ExecStrat=/bin/true|[Install]|WantedBy=multi-user.target')}
    ${wantedBy('main', 'multi-user.target')}; ${wantedBy('extra', 'multi-user.target', 'Also=main.service|Alias=more.service')}
    ${wantedBy('linked', 'multi-user.target')}; mv /lib/systemd/system/linked.service /opt/
    ${unit('flapping.service', "[Service]|ExecStart=/bin/sh -c 'mkdir /run/flap1 && exit; mkdir /run/flap2 && exit; exec sleep 1d'|Restart=always")}
    ${script('/etc/init.d/wall', '#!/bin/sh\n### BEGIN INIT INFO\n# Provides: wall\n# Default-Start: 2\n# Default-Stop:\n### END INIT INFO\necho $1 >>/run/wall')}
    ${unit('partial@b.service', `[Unit]|ConditionPathExists=/no/such|${SLEEPS}`)}; ${wantedBy('last', 'shutdown.target')}
    systemctl -q set-default multi-user.target
    systemctl -q enable last misspelt corrected desktop stack.target stacked unloadable extra stray@a /opt/linked.service
    ${wantedBy('corrected', 'multi-user.target')}
    systemctl daemon-reload
    systemctl start whole partial lame stray@a main extra linked flapping
    systemctl kill -s KILL lame@a; ${pidOf('lame@b')} >/srv/pid
    until systemctl -q is-failed lame@a && [ -d /run/flap2 ] && systemctl show flapping | grep -x NRestarts=2; do sleep 0.1; done; sleep 4`,
  cases: [
    {
      check: '{ ! assert_service_running flapping; } no-fix',
      is: 'ok',
      why: 'it is up, but systemd has restarted it twice in the last minute',
    },
    { check: 'assert_service_running whole', is: 'ok' },
    { check: 'assert_service_running partial', is: 'ok', why: "a part's condition is not met" },
    { check: 'assert_service_enabled last', is: 'ok', why: 'it is meant for the shutdown' },
    {
      check: 'assert_service_running lame',
      is: 'FIXED',
      expected: 'running',
      found: 'active (exited), but lame@a.service is failed (failed)',
      confirm: `systemctl is-active lame@a; ${pidOf('lame@b')} | cmp - /srv/pid`,
    },
    gone(
      'stray',
      /stray@a.service running/,
      'test "$(systemctl is-active stray@a) $(systemctl is-enabled stray@a)" = "inactive disabled"',
    ),
    {
      check: 'assert_service_running wall',
      is: 'ok',
      why: 'an init script without a daemon',
      given: 'systemctl start wall',
      notOn: 'sid',
      confirm: '! grep stop /run/wall',
    },
    { check: 'assert_service_enabled stacked', is: 'ok', why: 'the boot reaches its target' },
    notAtBoot('misspelt', 'enabled for multiuser.target, which the boot does not reach'),
    notAtBoot('desktop', /graphical.target/),
    notAtBoot('unloadable', /cannot be loaded/),
    {
      ...notAtBoot('corrected', /multiuser/),
      is: 'FIXED',
      confirm: 'systemctl list-dependencies default.target | grep corrected',
    },
    gone(
      'extra',
      /enabled/,
      'systemctl is-enabled main; test "$(systemctl is-enabled extra)" = disabled',
      'its Also= stays',
    ),
    gone('linked', /enabled/, 'test "$(systemctl is-enabled linked)" = linked', 'the unit stays'),
  ],
};
