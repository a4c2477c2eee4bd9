import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { buildFaults, FAULTS, striking } from '../lab/faults.ts';
import { withHost } from '../lab/host.ts';
import { needing } from '../lab/needs.ts';
import { nodeWords, runOn } from '../lab/node.ts';
import { folderWith, run } from '../support/cli.ts';
import { onBothBashes, runTable } from '../support/table.ts';

const TRAP = ' fix { touch sprung }';

onBothBashes(test, 'a command that could not look does not pass for one that found nothing', async (env) => {
  const rows = [
    ['first stage', '{ ! grep -v "^#" /no/such | grep -q x }', /grep after !/],
    ['cat', '{ ! cat /no/such | grep -q x }', /cat after !/],
    ['refused', '{ ! sh -c "echo Permission denied >&2; exit 4" | grep -q x }', /refused/],
    ['redirection', '{ ! grep -q root /etc/passwd 2>/no/such/log }', /redirection/],
    ['killed stage', "{ ! sh -c 'kill -KILL $$' | grep -q x }", /killed/],
    ['killed subshell', "{ ! (sh -c 'kill -KILL $$') }", /killed/],
    ['killed probe', "{ sh -c 'kill -KILL $$' | grep -q x }", /killed/],
    ['killed block', '{ kill -KILL $BASHPID }', /killed/],
    ['killed substitution', `{ [ "$(sh -c 'kill -KILL $$')" = x ] }`, /killed/],
    ['empty output', '{ [ -z "$(find /no/such -perm -o+w)" ] }', /find in/],
    ['backticks', '{ test -z "`find /no/such`" }', /find in/],
    ['no number', '[[ $(df /no/such | tail -1 | tr -dc 0-9) -lt 90 ]]', /df in/],
    ['arithmetic', '{ (($(cat /no/such | wc -l) == 0)) }', /cat in/],
    ['assigned', '{ n=$(cat /no/such | wc -l); [ "$n" = 0 ] }', /cat in/],
    ['negated equality', '{ [ ! "$(cat /no/such)" = x ] }', /cat in/],
    ['not equal', '{ ! [[ $(cat /no/such) == x ]] }', /cat in/],
    ['both empty', '{ [ "$(cat /no/such)" = "$(cat /no/other)" ] }', /cat in/],
    ['padded', '{ [ "x$(cat /no/such)" = x ] }', /cat in/],
    ['bad news', '{ if [ -n "$(find /no/such)" ]; then exit 1; fi }', /find in/],
    ['forgiven', `{ [ -z "$(sh -c 'kill -KILL $$' && echo)" ] }`, /killed/],
    ['no time limit', "{ ! sh -c 'kill -KILL $$' | grep -q timeout }", /killed/],
    ['in a function', '{ clean }', /find in/],
    ['a list', 'assert_dir $list', /several items/],
    ['a list with a default', 'test -d "${list:-.}"', /several items/],
  ];
  const { has } = await runTable(
    rows.map(([name, code, reason]) => [name, code + TRAP, 'UNKNOWN', reason]),
    { env, setup: 'list=(. /no/such)\nclean() { [[ ! $(find /no/such) ]]; }' },
  );
  assert.not(has('sprung'));
});

onBothBashes(test, 'a command that fails because the thing is absent has measured', (env) =>
  runTable(
    [
      ['no user', '{ ! getent passwd no-such-user | grep -q bash }', 'ok'],
      ['no lines', '{ ! grep -v . /dev/null | grep -q x 2>/dev/null }', 'ok'],
      ['no file', '{ [ -z "$(ls /no/such)" ] }', 'ok'],
      ['silenced', '{ ! cat /no/such 2>/dev/null | grep -q x }', 'ok'],
      ['cannot be read', '{ ! cat /no/such; ! : </no/such }', 'ok'],
      ['cut short', '{ [ -n "$(cat /dev/zero | tr "\\0" y | head -c 1)" ] }', 'ok'],
      ['another place', '{ [ "$(cat /no/such)" = x ] || [ "$(echo x)" = x ] }', 'ok'],
      ['to be made', '{ [ "$(cat made)" = x ] } fix { echo x >made }', 'FIXED'],
      ['its own limit', '{ timeout -s KILL 0.1 sleep 9 }', 'NO FIX'],
      ['its own status', "{ sh -c 'exit 254' }", 'NO FIX'],
      ['some output', '{ [ -n "$(cat /etc/passwd /no/such)" ] }', 'ok'],
      ['a fallback', '{ n=$(cat /no/such | wc -l) || n=0 }', 'ok'],
      ['a look-up', '{ ! command -v no-such-grep; [ -z "$(command -v /no/such/sshd)" ] }', 'ok'],
      ['no SIGPIPE', `{ trap '' PIPE; n=$(cat /dev/zero | head -c 1 | wc -c) }`, 'ok'],
      ['its own job', '{ sleep 9 & kill $!; ! wait $! }', 'ok'],
      ['parameters', '{ set -u -- /etc; for f in "$1"/passw*; do test -f "$f"; done }', 'ok'],
      ['exported', '{ export -f count; [ "$(bash -ec count 2>&1)" = 0 ] }', 'ok'],
      ['one item', 'assert_dir $one', 'ok'],
    ],
    { env, setup: 'one=(.)\ncount() { n=$(: | wc -l); echo $n; }' },
  ),
);

test('@each takes a range in braces, and no list by its bare name', async () => {
  const checkbook =
    '@each a in {1..2}\n@check "$a" true\n@each p in $list\n@check "$p" true\n@each k in $map\n@check "$k" true';
  const { outcomes } = await run(checkbook, ['--vars', 'v.yml'], { files: { 'v.yml': 'list: [a, b]\nmap: {a: b}' } });
  assert.equal(outcomes, ['ok', 'ok', 'UNKNOWN', 'UNKNOWN']);
});

needing(test, 'gcc')("the pitfalls' idioms give the right answer or UNKNOWN, whichever call fails", async () => {
  const idioms = [
    ['! grep -q bad file', false],
    ['! grep -q bad <file', false],
    ['! grep -q bad file 2>/dev/null', false],
    ['! cat file | grep -q bad', false],
    ['! grep -v "^#" file | cut -c1-9 | grep -q bad', false],
    ['[ -z "$(grep bad file)" ]', false],
    ['[[ $(cat file | wc -l) -lt 1 ]]', false],
    ['out=$(cat file)\n! grep -q bad <<<"$out"', false],
    ['assert_output --lacks bad -- cat file', false],
    ['assert_output --empty -- cat file', false],
    ['grep -q bad file', true],
    ['cat file | grep -q bad', true],
    ['[ "$(cat file)" = bad ]', true],
    ['! grep -q good file', true],
    ['timeout 5 cat file', true],
  ];
  const folder = folderWith();
  const [library, log] = [join(folder, 'faults.so'), join(folder, 'log')];
  writeFileSync(log, '');
  await buildFaults(library, log);
  const tries = idioms.flatMap(([code, holds]) =>
    FAULTS.flatMap((kind) =>
      [1, 2, 3].map((nth) => ({ code: `{\n: ${striking(kind, nth)}\n${code}\n}`, holds, kind })),
    ),
  );
  const checkbook = tries.map(({ code }, at) => `@check "${at}" ${code}${TRAP}`).join('\n');
  const { outcomes } = await run(checkbook, ['-n', '--via', `env LD_PRELOAD=${library}`], { files: { file: 'bad\n' } });
  // A block that has a time limit of its own takes a signal for that.
  const isExcused = ({ code, kind }) => kind === 'kill' && code.includes('timeout');
  const wrong = tries.filter(
    (one, at) => outcomes[at] !== 'UNKNOWN' && (outcomes[at] === 'ok') !== one.holds && !isExcused(one),
  );
  assert.equal(
    wrong.map(({ code }) => code),
    [],
  );
  assert.equal(new Set(readFileSync(log, 'utf8').trim().split('\n')), new Set(FAULTS));
});

needing(test, 'root')('a glob in a folder that cannot be read is UNKNOWN', () =>
  withHost(async (host) => {
    await host.sh('mkdir -p /srv/t/{closed,open} /srv/empty; touch /srv/t/{closed,open}/key; chmod 700 /srv/t/closed');
    const checks = {
      '@each k in "$top"/closed/*\n@check "a" true': 'UNKNOWN',
      '@each k in $pattern\n@check "a" true': 'UNKNOWN',
      '@check "a" assert_no_file /srv/t/*/other': 'UNKNOWN',
      '@check "a" { for f in /srv/t/closed/*; do [ ! -e "$f" ]; done; }': 'UNKNOWN',
      '@check "a" { for f in $pattern; do [ -e "$f" ]; done; }': 'UNKNOWN',
      '@check "a" { ! grep -qs x /srv/t/*/key; }': 'UNKNOWN',
      '@check "a" assert_file /srv/t/op*/k?y': 'ok',
      '@check "a" assert_dir /srv/t/c*': 'ok',
      '@each k in /srv/empty/* /srv/absent/*\n@check "a" true': 'SKIP',
    };
    const checkbook = `setup { top=/srv/t pattern='/srv/t/*/key'; }\n${Object.keys(checks).join('\n')}`;
    assert.equal((await runOn(nodeWords(host, { as: 'nobody' }), checkbook)).outcomes, Object.values(checks));
  }),
);

needing(test, 'root')('at a limit of processes the run ends, and says UNKNOWN', () =>
  withHost(async (host) => {
    await host.write(
      '/root/test.check',
      '@check "a" assert_file /etc/passwd\n@check "b" { ! ls | grep -q . }\nteardown { :; }',
    );
    const limited = (count) =>
      `setpriv --reuid 5432${count} --regid 54321 --clear-groups env -C / prlimit --nproc=${count}`;
    const runs = await Promise.all(
      [2, 3, 4].map((count) => host.check(['run', 'test.check', '--via', limited(count)])),
    );
    for (const { exit, outcomes } of runs) assert.equal([exit, outcomes[1]], [3, 'UNKNOWN']);
  }),
);

test.run();
