// Paths that lead somewhere else than they seem to.
const refused = (given, check, says, confirm) => ({
  given,
  check,
  is: 'NO FIX',
  expected: /./,
  found: /./,
  says,
  confirm,
});
const nullIsWhole = 'test "$(stat -c %a:%U /dev/null)" = 666:root';
const toNull = 'ln -s /dev/null $T/link';

export default {
  minimal: true,
  given: 'useradd -m ada; echo + >/root/.rhosts',
  setup: "rhosts='~root/.rhosts'",
  cases: [
    refused(toNull, 'assert_file_mode $T/link 644 --max', /link to the device/, nullIsWhole),
    refused(toNull, 'assert_file_owner $T/link ada', /link to the device/, nullIsWhole),
    {
      given: 'cp -a /dev/null $T/device',
      check: 'assert_file_mode $T/device 600',
      is: 'FIXED',
      expected: '600',
      found: '666',
      confirm: 'test "$(stat -c %a $T/device)" = 600',
    },
    ...['assert_file_content $T/link <<<new', `assert_download $T/link file:///etc/hostname ${'0'.repeat(64)}`].map(
      (check) => ({
        ...refused('ln -s /usr/share/base-files/motd $T/link', check, /belongs to a package/),
        minimal: false,
      }),
    ),
    {
      given: 'touch /usr/share/ours; ln -s /usr/share/ours $T/link',
      check: 'assert_file_content $T/link <<<new',
      why: "the file in /usr is no package's",
      is: 'FIXED',
      expected: /content/,
      found: /content/,
      confirm: 'grep new /usr/share/ours',
      minimal: false,
    },
    ...['assert_no_dir $T/link/.', 'assert_no_dir $T/link/./', 'assert_symlink $T/link/. other'].map((check) =>
      refused('mkdir $T/real; ln -s real $T/link', check, /ends in a dot/, 'test -d $T/real'),
    ),
    {
      check: 'assert_no_file "$rhosts"',
      is: 'FIXED',
      expected: 'nothing',
      found: 'a file',
      confirm: 'test ! -e /root/.rhosts',
    },
    {
      check: 'assert_dir "~ada/made"',
      is: 'FIXED',
      expected: /dir/,
      found: 'nothing',
      confirm: 'test -d /home/ada/made -a ! -e /root/~ada',
    },
    { check: 'assert_dir "~/"', as: 'root', is: 'ok' },
    { check: 'assert_dir "~root/"', is: 'ok' },
    { check: 'assert_dir ~stranger/made', is: 'UNKNOWN', reason: /nobody's home/ },
    { given: 'echo a >/root/.vimrc', check: 'assert_file_content ~/.vimrc .vimrc', is: 'UNKNOWN', reason: /@files/ },
    { check: 'assert_file_content ~/.vimrc <.vimrc', is: 'UNKNOWN', reason: /@files/ },
    { given: 'ln -s /root/.vimrc $T/link', check: 'assert_file_content $T/link .vimrc', is: 'ok' },
    {
      given: "echo '{% if a %}' >$T/a.j2",
      check: 'assert_file_content $T/f $T/a.j2 --template',
      is: 'UNKNOWN',
      reason: /Jinja/,
    },
  ],
};
