import { join } from 'node:path';
import { quote } from '../../src/text/shell-quote.ts';
import { LAB_CACHE } from './needs.ts';

/*
 * The real init systems on a disposable host, where only systemd is PID 1. Every function gives bash.
 *
 * - `start`: installs and starts it
 * - `define(name, command)`: a service that runs the command. A program in /opt is made as a copy of sleep
 * - `enable(name)`, `run(name)`, `isEnabled(name)`
 * - `stopped`: how a helper describes a service that was never started
 */

const DEBS = join(LAB_CACHE, 'init');
const unpack = (...names) =>
  names.map((name) => `dpkg-deb --fsys-tarfile ${DEBS}/${name}_*.deb | tar -xC / --keep-directory-symlink`).join('\n');

export function script(path, text) {
  return `printf '%s\\n' ${quote(text)} | install -D /dev/stdin ${path}`;
}

function provide(command) {
  return command.startsWith('/opt/') ? `cp /bin/sleep ${command.split(' ')[0]}` : '';
}

/** A unit file in /lib, from lines with `|` between them. */
export function unit(name, lines) {
  return `printf '%s\\n' ${lines.split('|').map(quote).join(' ')} >/lib/systemd/system/${name}`;
}

export const SYSTEMD = {
  needs: ['systemctl'],
  start: '',
  define: (name, command, more = '') =>
    `${provide(command)}\n${unit(`${name}.service`, `[Service]|ExecStart=${command}|[Install]|WantedBy=multi-user.target|${more}`)}`,
  enable: (name) => `systemctl --no-reload enable ${name}`,
  run: (name) => `systemctl start ${name}`,
  isEnabled: (name) => `systemctl is-enabled ${name}`,
  stopped: 'inactive (dead)',
};

export const OPENRC = {
  needs: [DEBS],
  start: `${unpack('openrc', 'librc1', 'libeinfo1')}
    find /etc/init.d -type f -delete
    echo 'rc_cgroup_mode=none' >/etc/rc.conf
    mkdir -p /run/openrc/{daemons,exclusive,failed,hotplugged,inactive,options,scheduled,started,starting,stopping,wasinactive}
    echo -n default >/run/openrc/softlevel`,
  define: (name, command, how = 'command_background=yes') => {
    const [program, word] = command.split(' ');
    const text = `#!/sbin/openrc-run\ncommand=${program}\ncommand_args=${word}\npidfile=/run/${name}.pid\n${how}`;
    return `${provide(command)}\n${script(`/etc/init.d/${name}`, text)}`;
  },
  enable: (name) => `rc-update add ${name} default`,
  run: (name) => `rc-service ${name} start`,
  isEnabled: (name) => `rc-update show | grep " ${name} |"`,
  stopped: 'stopped',
};

export const RUNIT = {
  needs: [DEBS],
  start: `${unpack('runit')}\nln -s default /etc/runit/runsvdir/current\nsetsid runsvdir -P /etc/service &`,
  define: (name, command) => `${provide(command)}\n${script(`/etc/sv/${name}/run`, `#!/bin/sh\nexec ${command}`)}`,
  enable: (name) => `ln -s /etc/sv/${name} /etc/service/`,
  run: (name) => `timeout 60 sh -c 'until sv start ${name}; do sleep 0.2; done'`,
  isEnabled: (name) => `test -d /etc/service/${name} -a ! -e /etc/service/${name}/down`,
  stopped: 'not supervised',
};

export const SYSV = {
  needs: ['update-rc.d', 'start-stop-daemon'],
  start: '',
  define: (name, command) => {
    const [program, word] = command.split(' ');
    const text = `#!/bin/sh
### BEGIN INIT INFO
# Provides: ${name}
# Required-Start:
# Required-Stop:
# Default-Start: 2 3 4 5
# Default-Stop: 0 1 6
### END INIT INFO
test -x ${program} || exit 0
is_up() { read pid </run/${name}.pid && grep -qa ${word} /proc/$pid/cmdline; } 2>/dev/null
case $1 in
  start) is_up || { ${command} >/dev/null 2>&1 & echo $! >/run/${name}.pid; } ;;
  stop) ! is_up || kill $pid; while is_up; do sleep 0.1; done ;;
  status) is_up || exit 3 ;;
  *) echo "Usage: $0 start|stop|status"; exit 2 ;;
esac`;
    return `${provide(command)}\n${script(`/etc/init.d/${name}`, text)}`;
  },
  enable: (name) => `update-rc.d ${name} defaults`,
  run: (name) => `/etc/init.d/${name} start`,
  isEnabled: (name) => `ls /etc/rc2.d/S??${name}`,
  stopped: 'stopped',
};
