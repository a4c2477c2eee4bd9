import { type Field, joined, known, shown } from '../values.ts';
import { type Conduct, destruction, orInput, type Program, type Programs } from './conduct.ts';
import { wipesDisk } from './files.ts';
import { hasWord, readOptions } from './options.ts';

const LOOKS: Conduct = { capabilities: ['SYSTEM'] };
const CHANGES: Conduct = { capabilities: ['SYSTEM'], changes: true };

const LOOKING_VERB = /^(show|list|ls|status|get|cat|info|query|test|(is|list|show)-.*)$/;

/** It changes the system with one of these words, unless a verb that looks comes first, as in `ip link show up`. */
function changesWith(words: string): Program {
  return (args) => {
    const end = args.findIndex(({ text }) => LOOKING_VERB.test(text));
    return hasWord(end < 0 ? args : args.slice(0, end), words) ? CHANGES : LOOKS;
  };
}

function looksWith(words: string): Program {
  return (args) => (hasWord(args, `--help --version ${words}`.trim()) ? LOOKS : CHANGES);
}

/** The programs for users, packages, services, the firewall, disks and the kernel. */
export const SYSTEM_PROGRAMS: Programs = {
  [`ps pgrep pidof ss netstat lsmod modinfo lscpu lspci lsusb dmesg journalctl who w last lastlog getenforce sestatus aa-status
    dpkg-query apt-cache apt-config rc-status iptables-save ip6tables-save systemd-analyze systemd-detect-virt runlevel`]:
    () => LOOKS,
  getent: (args) =>
    hasWord(args, 'shadow gshadow')
      ? { reads: [known('/etc/shadow')], filters: args.length > 1 ? [] : undefined }
      : LOOKS,
  [`useradd adduser usermod groupadd addgroup groupmod gpasswd chsh chfn newusers groupdel delgroup rmmod insmod depmod
    reboot shutdown poweroff halt telinit umount swapoff setenforce setsebool update-rc.d iptables-restore ip6tables-restore
    update-grub update-initramfs update-ca-certificates locale-gen dpkg-reconfigure systemd-tmpfiles systemd-sysusers
    start-stop-daemon dpkg-trigger dpkg-maintscript-helper add-apt-repository`]: looksWith(''),
  chpasswd: () => ({ ...CHANGES, reads: orInput([]) }),
  'userdel deluser': (args, _, name) => {
    const { operands, has } = readOptions(args);
    // With a group after the user, deluser only ends a membership.
    if (operands.length !== 1) return CHANGES;
    const extent = has('r', 'remove', 'remove-home', 'remove-all-files') ? 'named' : 'unknown';
    return { ...CHANGES, deeds: destruction(`${name} deletes the user ${shown(joined(operands))}`, extent) };
  },
  'pkill killall': looksWith('-0'),
  'passwd chage': looksWith('-S --status -l --list'),
  kill: (args) => (hasWord(args, '-0 -l') ? {} : args.some(({ text }) => /^%|\0\$[!$]\0/.test(text)) ? {} : CHANGES),
  modprobe: (args) =>
    readOptions(args).has('n', 'dry-run', 'c', 'showconfig', 'show-depends', 'D', 'R') ? LOOKS : CHANGES,
  ldconfig: looksWith('-p --print-cache'),
  sysctl: (args) =>
    readOptions(args).has('w', 'p', 'system', 'load') || args.some(({ text }) => /^[^-].*=/.test(text))
      ? CHANGES
      : LOOKS,
  'systemctl service rc-service rc-update sv invoke-rc.d deb-systemd-invoke deb-systemd-helper supervisorctl launchctl chkconfig loginctl':
    changesWith(
      `start stop restart reload force-reload try-restart reload-or-restart try-reload-or-restart condrestart enable disable reenable mask
     unmask daemon-reload daemon-reexec kill isolate set-default set-property preset reset-failed edit link reboot poweroff halt add del
     up down on off load unload purge enable-linger disable-linger`,
    ),
  'timedatectl hostnamectl localectl': (args) => (args.some(({ text }) => text.startsWith('set-')) ? CHANGES : LOOKS),
  hostname: (args) => (readOptions(args).operands.length > 0 ? CHANGES : {}),
  date: (args) => (readOptions(args, 'd r f I').has('s', 'set') ? CHANGES : {}),
  'mount swapon': (args) => {
    const { has, operands } = readOptions(args, 't o');
    return has('a', 'all') || operands.length > 0 ? CHANGES : LOOKS;
  },
  'iptables ip6tables iptables-legacy iptables-nft ebtables': changesWith(
    '-A -I -D -R -F -X -N -P -Z --append --insert --delete --flush --policy --new-chain',
  ),
  'nft ipset ufw ip tc nmcli wg wg-quick semanage': changesWith(
    'add insert delete del flush replace create destroy set change enable disable allow deny reject limit reset reload default modify up down setconf syncconf',
  ),
  'firewall-cmd': (args) =>
    args.some(({ text }) => /^--(add|remove|set|new|delete|reload|change)/.test(text)) ? CHANGES : LOOKS,
  'update-alternatives alternatives dpkg-divert dpkg-statoverride': changesWith(
    '--install --remove --remove-all --set --auto --add --rename',
  ),
  'apt-mark': changesWith('hold unhold auto manual'),
  'apt-key': changesWith('add adv del'),
  'apt apt-get aptitude dnf microdnf yum zypper apk snap flatpak brew pip pip3 pipx npm gem cargo': packages,
  pacman: (args, ...rest) => {
    const { has } = readOptions(args);
    const isChange = has('R', 'U') || (has('S') && !has('i', 's', 'l', 'p', 'g'));
    return isChange ? packages([known(has('R') ? 'remove' : 'install'), ...args], ...rest) : LOOKS;
  },
  'dpkg rpm': (args, _, name) => {
    const { has, operands } = readOptions(args);
    if (name === 'rpm' && has('q', 'query', 'V', 'K')) return LOOKS;
    if (has('i', 'install', 'U', 'upgrade', 'unpack')) return { ...CHANGES, installs: operands };
    return has('r', 'remove', 'P', 'purge', 'e', 'erase', 'configure', 'import', 'add-architecture', 'set-selections')
      ? CHANGES
      : LOOKS;
  },
  crontab: (args) => {
    const { has, operands } = readOptions(args, 'u');
    if (has('l', 'T', 'V')) return LOOKS;
    if (has('r')) return { ...CHANGES, deeds: destruction('crontab -r deletes a crontab', 'unknown') };
    return { ...LOOKS, reads: orInput(operands), writes: [known('/var/spool/cron')] };
  },
  'mkfs mke2fs mkswap mkntfs mkdosfs blkdiscard lvremove vgremove pvremove': (args, _, name) => wipesDisk(name, args),
  'wipefs sgdisk': (args, _, name) =>
    readOptions(args).has('a', 'all', 'o', 'Z', 'z', 'zap-all', 'd') ? wipesDisk(name, args) : LOOKS,
  'fdisk sfdisk': (args, _, name) =>
    readOptions(args).has('l', 'list', 'd', 'dump', 's', 'J') ? LOOKS : wipesDisk(name, args),
  'parted cryptsetup zfs zpool btrfs': (args, input, name) =>
    hasWord(args, 'mklabel rm luksFormat erase destroy delete')
      ? wipesDisk(name, args)
      : changesWith('create mkpart set add open close snapshot')(args, input, name),
  'psql mysql mariadb sqlite3 mongo mongosh redis-cli clickhouse-client': database,
  dropdb: () => ({ ...CHANGES, deeds: destruction('dropdb deletes a database') }),
  mysqladmin: (args) =>
    hasWord(args, 'drop') ? { ...CHANGES, deeds: destruction('mysqladmin deletes a database') } : LOOKS,
  'createdb createuser dropuser': looksWith(''),
};

function packages(args: readonly Field[], _: Field, name: string): Conduct {
  const { has, operands } = readOptions(args, 'o c t');
  const [verb = known(''), ...rest] = operands;
  if (has('simulate', 'dry-run', 'assumeno') || (name.startsWith('apt') && has('s', 'just-print'))) return LOOKS;
  if (
    hasWord(
      [verb],
      'install reinstall localinstall add in i ci update upgrade up dist-upgrade full-upgrade dup downgrade refresh makecache',
    )
  )
    return {
      ...CHANGES,
      capabilities: ['SYSTEM', 'NETWORK'],
      installs: rest.filter(({ text }) => /\/|\.(deb|rpm|apk|whl)$|^\0/.test(text)),
    };
  return hasWord([verb], 'remove purge erase del rm uninstall autoremove clean') ? CHANGES : LOOKS;
}

function database(args: readonly Field[], input: Field, name: string): Conduct {
  // What is inside SQL's own quotes is data.
  const statements = joined([...args, input], '\n').text.replace(/'[^'\n]*'/g, "''");
  const [loss] =
    /\b(drop\s+(database|schema|table)|truncate\s+(table\s+)?\w+|flush(all|db)|dropDatabase)\b|\bdelete\s+from\s+[\w."`]+\s*(;|$)/im.exec(
      statements,
    ) ?? [];
  const changes =
    loss !== undefined || /(^|;|-[ce]\s*)\s*(create|alter|insert|update|delete|grant|revoke|drop)\s/im.test(statements);
  const deeds = loss ? destruction(`${name} runs ${shown(loss.replace(/\s+/g, ' '))}`) : [];
  return { capabilities: ['EXEC'], summary: `${name} talks to a database`, changes, deeds };
}
