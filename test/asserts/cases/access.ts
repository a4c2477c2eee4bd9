const DATA = 'AAAAC3NzaC1lZDI1NTE5AAAAIHRoaXMga2V5IGlzIGZvciB0aGUgdGVzdHMgb25seSEh';
const KEY = `ssh-ed25519 ${DATA}`;

/** A user at home in $T, whose authorized_keys is `content` (a format for printf), or missing. */
function user(name, content, more = '') {
  const file = `mkdir -m 700 $T/.ssh; printf '${content}' >$T/.ssh/authorized_keys; chmod 600 $T/.ssh/*`;
  return `useradd -M -d $T ${name}; ${content === undefined ? '' : `${file};`} chown -R ${name}: $T; ${more}`;
}

const keyCase = (name, content, rest, { key = `${KEY} new`, more } = {}) => ({
  given: user(name, content, more),
  check: `assert_authorized_key ${name} '${key}'`,
  ...rest,
});
const fileIs = (content) => `printf '${content}' | cmp - $T/.ssh/authorized_keys`;
const modesAre = (name) => `test "$(stat -c %U:%a $T/.ssh $T/.ssh/* | xargs)" = '${name}:700 ${name}:600'`;
const added = (found, confirm, why) => ({ is: 'FIXED', expected: /^the key in /, found, confirm, why });
const untrusted = (is, found, more) => ({ is, expected: /as sshd wants it/, found, ...more });

const KEY_CASES = [
  keyCase('k1', `# keys\\n\\n  ssh-ed25519\\t${DATA} old comment\\r\\n`, { is: 'ok', why: 'whatever its comment' }),
  keyCase('k2', `command="a \\\\" b",no-pty ${KEY}`, { is: 'ok' }, { key: `command="a \\" b",no-pty ${KEY} c` }),
  keyCase(
    'k3',
    `${KEY}\\n`,
    { is: 'ok', why: "root's, and readable" },
    { more: 'chown -R root $T; chmod -R go+rX $T' },
  ),
  keyCase('k4', undefined, added('no such file', `${fileIs(`${KEY} new\\n`)}; ${modesAre('k4')}`)),
  keyCase(
    'k5',
    `#${KEY}\\n# ${KEY}\\n${KEY}x\\nssh-rsa AAAAB3 ${KEY}`,
    added(
      'no such key',
      fileIs(`#${KEY}\\n# ${KEY}\\n${KEY}x\\nssh-rsa AAAAB3 ${KEY}\\n${KEY} new\\n`),
      'not in a comment, nor as the start of another key',
    ),
  ),
  keyCase(
    'k6',
    `${KEY} old\\nssh-rsa AAAAB3\\nfrom="10.0.0.1" ${KEY}\\n`,
    added(
      'the key with no options',
      fileIs(`ssh-rsa AAAAB3\\nfrom="10.0.0.1" ${KEY}\\n`),
      'a second line lifts the limit',
    ),
    { key: `from="10.0.0.1" ${KEY}` },
  ),
  keyCase('k12', `\uFEFF${KEY}\\n`, added('no such key', fileIs(`\uFEFF${KEY}\\n${KEY} new\\n`), 'sshd takes no BOM')),
  {
    check: `assert_authorized_key k1 '${KEY.slice(0, -1)}'`,
    is: 'UNKNOWN',
    reason: /KEY must be a public key/,
    why: 'cut short',
  },
  keyCase('k7', `no-pty ${KEY}\\n# end\\n`, added('the key with no-pty', fileIs(`${KEY} new\\n# end\\n`))),
  keyCase('k8', `${KEY}\\n`, untrusted('FIXED', 'mode 777, owner k8', { confirm: modesAre('k8') }), {
    more: 'chmod -R 777 $T/.ssh',
  }),
  keyCase('k9', `${KEY}\\n`, untrusted('FIXED', 'mode 700, owner root', { confirm: modesAre('k9') }), {
    more: 'chown -R root $T/.ssh',
  }),
  keyCase('k10', `${KEY}\\n`, untrusted('NO FIX', /mode 777/, { says: /others can write/ }), { more: 'chmod 777 $T' }),
  ...[
    ['lodger', '$T', 'landlord', user('landlord', '')],
    ['deputy', '/root', 'root', 'install -d -m 700 /root/.ssh; : >/root/.ssh/authorized_keys'],
  ].map(([name, home, owner, given]) => ({
    given: `${given}\nuseradd -M -d ${home} ${name}`,
    check: `assert_authorized_key ${name} '${KEY}'`,
    why: 'the home is shared',
    is: 'NO FIX',
    expected: /^the key in /,
    found: 'no such key',
    says: new RegExp(`is that of ${owner}`),
  })),
  ...['ln -s', 'ln'].map((link, index) =>
    keyCase(
      `linker${index}`,
      '',
      {
        ...added('no such key', 'test "$(stat -c %U:%s $T.other)" = root:0', "another's file is not handed over"),
        is: 'FIX FAILED',
      },
      {
        more: `touch $T.other; ${link} -f $T.other $T/.ssh/authorized_keys; [ ! -L $T/.ssh/* ] || chown -h linker${index} $T/.ssh/*`,
      },
    ),
  ),
  {
    given: user('k11'),
    check: `assert_authorized_key k11 "${KEY} $ODD"`,
    ...added('no such file', `test "$(cat $T/.ssh/authorized_keys)" = "${KEY} $ODD"`),
  },
  {
    check: `assert_authorized_key nobody '${KEY}'`,
    ...added('no such file', 'test ! -e /nonexistent'),
    is: 'FIX FAILED',
    says: /home \/nonexistent does not exist/,
  },
  { check: `assert_authorized_key absent '${KEY}'`, is: 'FIX FAILED', expected: /absent/, found: 'no such user' },
  { check: `assert_authorized_key k1 '${KEY}'`, as: 'nobody', is: 'UNKNOWN', reason: /no permission/ },
  { check: `assert_authorized_key k1 "${KEY} $ODD_LINES"`, is: 'UNKNOWN', reason: /KEY must be one public key/ },
  { check: `assert_authorized_key k1 'ssh_ed25519 ${DATA}'`, is: 'UNKNOWN', reason: /KEY must be a public key/ },
];

const jobIs = (name, line) =>
  `test "$(cat /etc/cron.d/${name}; stat -c %U:%a /etc/cron.d/${name})" = "${line}"$'\\nroot:644'`;
const CRON_CASES = [
  { given: "echo '@daily root true' >/etc/cron.d/same", check: 'assert_cron same @daily root true', is: 'ok' },
  {
    check: "assert_cron dated '*/5  1-3,7 * jan mon-fri' nobody 'date +%F.\\%T'",
    is: 'FIXED',
    expected: '*/5 1-3,7 * jan mon-fri nobody date +\\%F.\\%T',
    found: 'no file /etc/cron.d/dated',
    confirm: jobIs('dated', '*/5 1-3,7 * jan mon-fri nobody date +\\%F.\\%T'),
  },
  {
    given: "echo '@hourly root old' >/etc/cron.d/odd",
    check: 'assert_cron odd @daily root "$ODD"',
    is: 'FIXED',
    expected: /^@daily root -a/,
    found: '@hourly root old',
    confirm: `${jobIs('odd', '@daily root $ODD')}; grep -r 'root old' /var/lib/check`,
  },
  {
    given: "echo '@daily root true' >/etc/cron.d/open; chmod 666 /etc/cron.d/open",
    check: 'assert_cron open @daily root true',
    why: 'cron passes over a file that others can write',
    is: 'FIXED',
    expected: /644/,
    found: /666/,
    confirm: jobIs('open', '@daily root true'),
  },
  {
    given: "printf 'MAILTO=ops\\n5 * * * * root one\\n@daily root two\\n' >/etc/cron.d/several",
    check: 'assert_cron several @daily root true',
    is: 'FIXED',
    destructive: true,
    expected: '@daily root true',
    found: /one\s+@daily root two/,
    confirm: jobIs('several', '@daily root true'),
  },
  ...['5 22-5 * * *', '0 0 * * FRI-mon', '0 0 1 1,nov-2 *'].map((schedule) => ({
    check: `assert_cron back '${schedule}' root true`,
    is: 'UNKNOWN',
    reason: /runs backwards/,
  })),
  { check: 'assert_cron orphan @daily absent true', is: 'FIX FAILED', expected: /absent/, found: 'no user absent' },
  { check: '{ name=backup.sh; assert_cron $name @daily root true; }', is: 'UNKNOWN', reason: /cron skips/ },
  { check: '{ when="0 24 * * *"; assert_cron late "$when" root true; }', is: 'UNKNOWN', reason: /SCHEDULE must/ },
  { check: "assert_cron halved @daily root 'tr -d \\\\'", is: 'UNKNOWN', reason: /double backslash/ },
  { check: 'assert_cron lines @daily root "$ODD_LINES"', is: 'UNKNOWN', reason: /COMMAND must be one line/ },
  {
    check: '{ __library_path+=:$T; assert_cron any @daily root true; }',
    given: 'ln -s /usr/bin/busybox $T/crond',
    minimal: 'only',
    is: 'UNKNOWN',
    reason: /BusyBox's crond/,
  },
];

export default {
  needs: ['useradd'],
  minimal: true,
  given: 'mkdir -p /etc/cron.d',
  cases: [...KEY_CASES, ...CRON_CASES],
};
