const saved = (path) => `/var/lib/check/v1/backups/*${path}`;
const has = (path, format, value) => `[ "$(stat -c '${format}' ${path})" = '${value}' ]`;
const fixed = (check, expected, found, confirm, more) => ({ check, is: 'FIXED', expected, found, confirm, ...more });
const hidden = (check) => ({ check, as: 'nobody', is: 'UNKNOWN', reason: /permission/i });

const files = [
  { given: 'touch $T/a; ln -s a $T/link', check: 'assert_file $T/link', is: 'ok' },
  fixed(
    'assert_file $T/a/"$ODD_LINES"',
    'a file',
    'nothing',
    has('$T/a/"$ODD_LINES"', '%F %a', 'regular empty file 644'),
  ),
  fixed('assert_file "$ODD"', 'a file', 'nothing', 'test -f /srv/here/"$ODD"'),
  fixed('assert_file - --mode 600', 'a file', 'nothing', has('/srv/here/-', '%a', '600')),
  fixed(
    'assert_file $T/a --mode 640 --owner daemon:adm',
    'a file',
    'nothing',
    has('$T/a', '%a %U:%G', '640 daemon:adm'),
  ),
  fixed('assert_file $T/a --mode 600', '600', '644', `${has('$T/a', '%a', '600')}; grep -x kept $T/a`, {
    given: 'echo kept >$T/a',
  }),
  ...[
    ['mkdir $T/a', 'a directory'],
    ['mkfifo $T/a', 'a special file'],
    ['ln -s gone $T/a', 'a dangling link'],
    ['ln -s a $T/a', 'a dangling link'],
  ].map(([given, found]) => ({
    given,
    check: 'assert_file $T/a',
    is: 'NO FIX',
    expected: 'a file',
    found,
    says: /is not replaced/,
  })),
  { check: 'assert_file $T/a/', is: 'NO FIX', expected: 'a file', found: 'nothing', says: /cannot end in/ },
  hidden('assert_file /srv/closed/a'),

  { check: 'assert_no_file $T/a/b', is: 'ok' },
  { given: 'touch $T/a', check: 'assert_no_file $T/a/b', is: 'ok', why: 'nothing can be below a file' },
  { given: 'ln -s gone $T/a', check: 'assert_no_file $T/a/b', is: 'ok' },
  fixed('assert_no_file $T/"$ODD"', 'nothing', 'a file', `[ -z "$(ls -A $T)" ]; grep -x old ${saved('$T/"$ODD"')}`, {
    given: 'echo old >$T/"$ODD"',
  }),
  fixed('assert_no_file $T/a', 'nothing', 'a link', 'test ! -L $T/a', { given: 'ln -s gone $T/a' }),
  fixed('assert_no_file $T/a//', 'nothing', 'a link', 'test ! -L $T/a', { given: 'ln -s gone $T/a' }),
  fixed('assert_no_file $T/a/', 'nothing', 'a link', 'test ! -L $T/a; test -f $T/d/kept', {
    given: 'mkdir $T/d; touch $T/d/kept; ln -s d $T/a',
  }),
  fixed('assert_no_file $T/a', 'nothing', 'a special file', 'test ! -e $T/a', { given: 'mkfifo $T/a' }),
  { check: 'assert_no_file $T', is: 'NO FIX', expected: 'nothing', found: 'a directory', says: /assert_no_dir/ },
  {
    given: 'test -e /libx32 || ln -s usr/lib /libx32',
    check: 'assert_no_file /libx32',
    is: 'NO FIX',
    expected: 'nothing',
    found: 'a link',
    says: /is a system directory/,
  },
  {
    given: 'mkdir $T/small; mount -t tmpfs -o size=64k none $T/small; head -c 1M /dev/zero >$T/dump',
    check: '{ assert_no_file $T/dump; } fix { CHECK_STATE_DIR=$T/small assert_no_file --fix $T/dump; }',
    is: 'FIX FAILED',
    expected: 'nothing',
    found: 'a file',
    says: /larger than the room/,
    confirm: 'test -f $T/dump',
  },
  hidden('assert_no_file /srv/closed/deeper/a'),
  { ...hidden('assert_no_file $T/link/a'), given: 'ln -s /srv/closed/deeper $T/link' },
];

const refused = (path, says, given) => ({
  given,
  check: `assert_no_dir ${path}`,
  is: 'NO FIX',
  expected: 'no directory',
  found: 'a directory',
  says,
});

const directories = [
  { given: 'ln -s /etc $T/link', check: 'assert_dir $T/link/', is: 'ok' },
  fixed('assert_dir $T/a/"$ODD"/', 'a directory', 'nothing', has('$T/a/"$ODD"', '%F %a', 'directory 755')),
  fixed(
    'assert_dir $T/a/b --mode 2750 --owner :adm',
    'a directory',
    'nothing',
    `${has('$T/a/b', '%a %G', '2750 adm')}; ${has('$T/a', '%a %G', '755 root')}`,
  ),
  fixed('assert_dir $T/a --mode 755', 'a directory', 'nothing', has('$T/a', '%a', '755'), {
    given: 'chmod g+s $T',
    why: 'the setgid bit is not inherited',
  }),
  { given: 'echo kept >$T/a', check: 'assert_dir $T/a', is: 'NO FIX', expected: 'a directory', found: 'a file' },
  hidden('assert_dir /srv/closed/a'),

  { given: 'touch $T/a', check: 'assert_no_dir $T/a', is: 'ok' },
  fixed('assert_no_dir $T/"$ODD"', 'no directory', 'a directory', '[ "$(ls $T)" = kept ]; test -f $T/kept/a', {
    given: 'mkdir $T/"$ODD" $T/kept; touch $T/kept/a; ln -s ../kept $T/"$ODD"/link',
    destructive: true,
  }),
  fixed('assert_no_dir $T/link/', 'no directory', 'a directory', 'test ! -L $T/link; test -f $T/kept/a', {
    given: 'mkdir $T/kept; touch $T/kept/a; ln -s kept $T/link',
    destructive: true,
  }),
  ...['/opt', '//opt/.', '/srv/../opt//', '/usr/lib'].map((path) => refused(path, /is a system directory/)),
  refused('$T/top/opt', /is a system directory/, 'ln -s / $T/top'),
  refused('$T/m', /is a mount point/, 'mkdir $T/m; mount -t tmpfs none $T/m'),
  refused('$T', /a 1 is a mount point/, 'mkdir "$T/a 1" /srv/data; mount --bind /srv/data "$T/a 1"'),
  hidden('assert_no_dir /srv/closed/deeper'),
];

const modes = [
  { given: 'touch $T/a; ln -s a $T/link', check: 'assert_file_mode $T/link 0644', is: 'ok' },
  { given: 'install -m 400 /dev/null $T/a', check: 'assert_file_mode $T/a 640 --max', is: 'ok' },
  fixed('assert_file_mode $T/"$ODD" 000', '000', '644', has('$T/"$ODD"', '%a', '0'), { given: 'touch $T/"$ODD"' }),
  fixed('assert_file_mode $T 755', '755', '2755', has('$T', '%a', '755'), { given: 'chmod g+s $T' }),
  fixed('assert_file_mode $T/a 640 --max', 'at most 640', '4505', has('$T/a', '%a', '400'), {
    given: 'touch $T/a; chmod 4505 $T/a',
  }),
  { check: 'assert_file_mode $T/a 644', is: 'FIX FAILED', expected: '644', found: 'nothing', says: /does not exist/ },
  { check: 'assert_file_mode $T "$ODD"', is: 'UNKNOWN', reason: /octal mode/ },
  hidden('assert_file_mode /srv/closed/a 644'),
];

const owners = [
  ...['root', '0', 'root:0', ':root', 'toor'].map((owner) => ({ check: `assert_file_owner $T ${owner}`, is: 'ok' })),
  fixed(
    'assert_file_owner $T/"$ODD" daemon:adm',
    'daemon:adm',
    'root:root',
    has('$T/"$ODD"', '%a %U:%G', '6755 daemon:adm'),
    {
      given: 'touch $T/"$ODD"; chmod 6755 $T/"$ODD"',
    },
  ),
  fixed('assert_file_owner $T 4321', '4321', '1234:1234', has('$T', '%u:%g', '4321:1234'), {
    given: 'chown 1234:1234 $T',
  }),
  fixed('assert_file_owner $T :adm', ':adm', 'daemon:root', has('$T', '%U:%G', 'daemon:adm'), {
    given: 'chown daemon $T',
  }),
  fixed('assert_file_owner $T 777', '777', '777:root', has('$T', '%u', '888'), {
    given: 'chown +777 $T',
    why: 'a user named by digits',
    minimal: false,
    // Its chown takes digits for an id.
    notOn: 'trixie with uutils',
  }),
  fixed('assert_file_owner $T/a daemon', 'daemon', 'root:root', 'getcap $T/a | grep cap_net_raw', {
    given: 'cp /bin/true $T/a; setcap cap_net_raw=ep $T/a',
    minimal: false,
  }),
  {
    given: 'chown 1234 $T',
    check: 'assert_file_owner $T UNKNOWN',
    is: 'FIX FAILED',
    expected: 'UNKNOWN',
    found: '1234:root',
    says: /no user UNKNOWN/,
  },
  {
    check: 'assert_file_owner $T daemon.adm',
    is: 'FIX FAILED',
    expected: 'daemon.adm',
    found: 'root:root',
    says: /no user/,
  },
  {
    why: 'a user has planted the link',
    given: 'touch $T/secret; ln -s secret $T/link; chown -h nobody $T/link',
    check: 'assert_file_owner $T/link nobody',
    is: 'FIX FAILED',
    expected: 'nobody',
    found: 'root:root',
    says: /is not followed/,
    confirm: has('$T/secret', '%U', 'root'),
  },
  fixed('assert_file_owner $T/current/a daemon', 'daemon', 'root:root', has('$T/1/a', '%U', 'daemon'), {
    why: "a user's link to their own folder is followed",
    given: 'mkdir $T/1; touch $T/1/a; ln -s 1 $T/current; chown -h nobody $T/current $T/1',
  }),
  hidden('assert_file_owner /srv/closed/a root'),
];

const links = [
  { given: 'ln -s gone $T/link', check: 'assert_symlink $T/link gone', is: 'ok' },
  fixed(
    'assert_symlink $T/a/"$ODD" "$ODD_LINES"',
    /^a link to -a/,
    'nothing',
    '[ "$(readlink $T/a/"$ODD")" = "$ODD_LINES" ]',
  ),
  fixed(
    'assert_symlink $T/link/ new',
    'a link to new',
    'a link to old',
    '[ "$(readlink $T/link)" = new ]; rmdir $T/old $T/new; [ "$(ls -A $T)" = link ]; mkdir $T/new',
    {
      given: 'mkdir $T/old $T/new; ln -s old $T/link',
      // Its mv does not replace a link to a folder.
      notOn: 'trixie with uutils',
    },
  ),
  fixed('assert_symlink $T/a b', 'a link to b', 'a file', `test -L $T/a; grep -x old ${saved('$T/a')}`, {
    given: 'echo old >$T/a',
    destructive: true,
  }),
  fixed('assert_symlink $T/a b', 'a link to b', 'a directory', 'test -L $T/a', {
    given: 'mkdir $T/a',
    destructive: true,
  }),
  {
    given: 'mkdir $T/a; touch $T/a/kept',
    check: 'assert_symlink $T/a b',
    is: 'FIX FAILED',
    expected: 'a link to b',
    found: 'a directory',
    says: /not empty/,
    destructive: true,
    confirm: '[ "$(ls -A $T/a)" = kept ]',
  },
  {
    given: 'echo kept >$T/real; ln -s real $T/link',
    check: 'assert_symlink $T/real $T/link',
    is: 'FIX FAILED',
    expected: /link$/,
    found: 'a file',
    says: /wrong way round/,
    confirm: 'grep -x kept $T/link',
  },
  hidden('assert_symlink /srv/closed/a b'),
];

export default {
  needs: ['setcap'],
  minimal: true,
  given: `mkdir /srv/here; mkdir -p -m 700 /srv/closed /srv/closed/deeper
    printf '%s\\n' toor:x:0:0::/:/bin/sh 777:x:888:888::/:/bin/sh >>/etc/passwd`,
  setup: 'cd /srv/here',
  cases: [...files, ...directories, ...modes, ...owners, ...links],
};
