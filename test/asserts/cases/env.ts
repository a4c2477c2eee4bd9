const login = (user, code) => `setpriv --reuid ${user} env -i HOME=~${user} ODD="$ODD" ODD_LINES="$ODD_LINES" ${code}`;
const shows = (user, shell, test) => login(user, `${shell} -lc '${test}'`);
const ada = { as: 'ada', env: { HOME: '/home/ada', SHELL: '/bin/bash' }, minimal: false };
const bob = { as: 'bob', env: { HOME: '/home/bob', SHELL: '/bin/sh' }, minimal: false };

export default {
  minimal: true,
  given: `rm -f /etc/profile.d/* /root/.{profile,bash_profile,bashrc}
    echo 'echo welcome; export FROM_LOGIN=yes; UNEXPORTED=yes' >/etc/profile.d/site.sh
    echo "export CHANGED='old' # set by check" >/etc/profile.d/zz-check.sh
    useradd -m ada; printf 'export MINE=1' >~ada/.bash_profile; chown ada: ~ada/.bash_profile
    useradd -m bob; echo exit >~bob/.profile`,
  setup: 'export FROM_RUN=yes; UNEXPORTED=yes; PATH+=:/opt/run/',
  cases: [
    { check: 'assert_envvar FROM_RUN yes', is: 'ok' },
    { check: 'assert_envvar FROM_LOGIN', is: 'ok' },
    { check: 'assert_envvar UNEXPORTED', is: 'NO FIX', expected: 'set', found: 'not set', says: /give the VALUE/ },
    {
      check: 'assert_envvar LC_ALL',
      is: 'NO FIX',
      expected: 'set',
      found: 'not set',
      why: "the library's own does not count",
    },
    {
      check: 'assert_envvar AWKWARD "$ODD_LINES"',
      is: 'FIXED',
      expected: /^-a/,
      found: 'not set',
      confirm: ['dash', 'bash'].map((shell) => shows('root', shell, '[ "$AWKWARD" = "$ODD_LINES" ]')).join('\n'),
    },
    {
      check: 'assert_envvar CHANGED new',
      is: 'FIXED',
      expected: 'new',
      found: 'old',
      confirm: '[ "$(grep -c CHANGED /etc/profile.d/zz-check.sh)" = 1 ]',
    },
    {
      ...ada,
      check: 'assert_envvar EDITOR vi',
      is: 'FIXED',
      expected: 'vi',
      found: 'not set',
      confirm: shows('ada', 'bash', '[ $MINE$EDITOR = 1vi ]'),
    },
    { ...bob, check: 'assert_envvar EDITOR vi', is: 'UNKNOWN', reason: /did not get to the end/ },
    { check: 'assert_envvar "$ODD"', is: 'UNKNOWN', reason: /variable's name/ },

    { check: 'assert_path_contains /opt/run', is: 'ok' },
    {
      check: 'assert_path_contains /opt/ru',
      is: 'FIXED',
      expected: '/opt/ru on PATH',
      found: /\/bin/,
      confirm: shows('root', 'dash', 'echo $PATH | grep :/opt/ru'),
    },
    {
      check: 'assert_path_contains /opt/"$ODD"',
      is: 'FIXED',
      expected: /on PATH/,
      found: /\/bin/,
      confirm: shows(
        'root',
        'dash',
        '. /etc/profile.d/zz-check.sh; [ "$(printenv PATH | tr : "\\n" | grep -cxF "/opt/$ODD")" = 1 ]',
      ),
    },
    { ...bob, check: 'assert_path_contains /opt/a', is: 'UNKNOWN', reason: /did not get to the end/ },
  ],
};
