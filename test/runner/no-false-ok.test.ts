import * as assert from 'uvu/assert';
import { test } from 'uvu';
import { run } from '../support/cli.ts';
import { onBothBashes, runTable } from '../support/table.ts';

const TRAP = ' fix { touch sprung }';

onBothBashes(test, 'a failure counts wherever it stands in a block', (env) =>
  runTable(
    [
      ['first line', '{\nfalse\ntrue\n}', 'NO FIX'],
      ['in a function', '{\nf() { false; true; }\nf\n}', 'NO FIX'],
      ['in a subshell', '{\n(false; true)\ntrue\n}', 'NO FIX'],
      ['in a loop', '{\nfor n in 1 2; do [ $n = 2 ]; done\n}', 'NO FIX'],
      ['negation first', '{\n! true\ntrue\n}', 'NO FIX'],
      ['negation on one line', '{ ! true; true; }', 'NO FIX'],
      ['negation in a loop', '{\nfor n in 1 2; do ! [ $n = 1 ]; done\n}', 'NO FIX'],
      ['negation in a branch', '{\nif true; then ! true; fi\ntrue\n}', 'NO FIX'],
      ['negation in a case', '{\ncase a in a) ! true ;; esac\ntrue\n}', 'NO FIX'],
      ['negation with a comment', '{\n! true # why\ntrue\n}', 'NO FIX'],
      ['negation with a here-document', '{\n! grep -q a <<END\na\nEND\ntrue\n}', 'NO FIX'],
      ['negation in a function of the setup', '{ denies; }', 'NO FIX'],
      ['negation that holds', '{\n! false\n! echo a | grep -q b\n}', 'ok'],
      ['negation as a condition', '{\nif ! true; then false; fi\nwhile ! true; do :; done\n! true || true\n}', 'ok'],
      ['negation with an input', '{ ! grep -q "no[ ]such" <test.check }', 'ok'],
      ['function in a variable', '{ f() { false; true; }; call=f; $call a <<END\nEND\n}', 'NO FIX'],
      ['command in a variable', '{ call=(test 1 =); false || "${call[@]}" $? 2>&1; set -- false; ! "$@"; }', 'ok'],
      ['an early grep is no excuse', '{ ! yes | grep -q y }', 'NO FIX'],
      ['no pipefail', '{ false | true }', 'ok'],
      ['no nounset', '{ test -z "$never_set" }', 'ok'],
      ['own helper, first line', 'assert_two_lines no-fix', 'NO FIX'],
      ['own helper named as a built-in', 'assert_file . no-fix', 'NO FIX'],
      ['and again, in a row', 'assert_file test.check no-fix', 'NO FIX'],
    ],
    { env, setup: 'denies() { ! true; true; }\nassert_two_lines() { false; true; }\nassert_file() { false; true; }' },
  ),
);

onBothBashes(test, 'what measured nothing is UNKNOWN, and gets no fix', async (env) => {
  const rows = [
    ['missing under !', "{ ! no-such-ss -ltn | awk '{print $4}' | grep -qE ':2376$' }", /no-such-ss/],
    ['missing in a pipeline', '{ no-such-tool | cat }', /no-such-tool/],
    ['missing in a substitution', '{ test -z "$(no-such-tool 2>/dev/null)" }', /no-such-tool/],
    ['missing in a condition', '{ if no-such-tool; then false; fi }', /no-such-tool/],
    ['missing and excused', '{ no-such-tool || true }', /no-such-tool/],
    ['missing by path', '{ test -z "$(/no/such/tool)" }', /no.such.tool/],
    ['missing by a path in a variable', '{ tool=/no/such/tool; test -z "$("$tool" -x)" }', /no.such.tool/],
    ['missing behind env', '{ ! env no-such-tool }', /127/],
    ['not executable', '{ ! ./test.check }', /126/],
    ['grep cannot read', '{ ! grep -q secret /no/such/file }', /grep/],
    ['test cannot compare', '{ ! [ "$empty" -gt 5 ] }', /test after/],
    ['grep in a group', '{ ! { true; (grep -q secret /no/such/file); } }', /grep/],
    ['grep has no input', '{ ! grep -q secret </no/such/file }', /input/],
    ['helper cannot tell, under !', '{ empty=; ! assert_dir "$empty"; }', /usage/],
    ['helper cannot tell, excused', '{ empty=; assert_dir "$empty" || true; }', /usage/],
    ['unknown in a pipeline', '{ unknown why | cat; true; }', /why/],
    ['unknown in a substitution', '{ echo "$(unknown why)"; true; }', /why/],
    ['--fix in an assertion', '{ flag=--fix; assert_dir $flag sprung; }', /outside a fix/],
    ['unset argument', 'assert_dir ./$never_set', /never_set/],
    ['empty argument', 'assert_dir "./$empty"', /empty/],
    ['empty element', 'assert_dir "./${two[1]}"', /two\[1\]-/],
    ['empty substitution in a path', 'assert_dir "./$(false | cat)"', /gave nothing/],
    ['failed substitution', 'assert_dir "./$(false)"', /failed/],
    ['missing in an argument', 'assert_dir "./$(no-such-tool | cat)"', /no-such-tool|not found/],
    ['missing input', 'grep -q a </no/such/file', /input/],
    ['one argument too many', 'assert_dir $two', /too many/],
  ];
  const { has } = await runTable(
    rows.map(([name, code, reason]) => [name, code + TRAP, 'UNKNOWN', reason]),
    { env, setup: 'empty= two=". ."' },
  );
  assert.not(has('sprung'));
});

onBothBashes(test, 'a missing command is not always a doubt', (env) =>
  runTable(
    [
      ['asked for', '{ ! command -v no-such-tool }', 'ok'],
      ['installed by the fix', '{ PATH=$PWD:$PATH; new-tool; } fix { ln -s "$(type -P bash)" new-tool }', 'FIXED'],
      ['a path from a command', 'assert_dir "$(pwd)/.$(true)"', 'ok'],
      ['empty on purpose', 'assert_dir "./${never_set-}"', 'ok'],
    ],
    { env },
  ),
);

onBothBashes(test, 'nothing that a block does reaches the next one, or the runner', (env) => {
  const unharmed = '{ [[ $PWD == "$home" && $kept == 1 && $(umask) == "$mask" ]]; assert_dir .; ls; f; }';
  const vandals = [
    'cd /',
    'exit 0',
    'exec true',
    'kept=2; umask 777; f() { false; }',
    'trap "echo ok 99" EXIT; trap "" TERM INT; trap : DEBUG',
    'set -uxf -o pipefail; set +e',
    'IFS=o PATH=/nowhere',
    'exec >&- 2>&- <&-',
    'for fd in {3..255}; do eval "exec $fd>&-"; done',
    'for fd in 1 2 3 239 240 242; do echo "ok 99 - forged" >&$fd || :; done',
    'cat; read -r line || :',
    'echo a >/dev/stderr; echo b >/dev/stdout',
    'sleep 600 &',
    'wait',
  ];
  return runTable(
    vandals.flatMap((code, index) => [
      [`vandal ${index}`, `{\n${code}\n}`, 'ok'],
      [`after ${index}`, unharmed, 'ok'],
      [`wrong after ${index}`, '{\nfalse\ntrue\n}', 'NO FIX'],
    ]),
    { env, setup: 'home=$PWD kept=1 mask=$(umask)\nf() { true; }' },
  );
});

onBothBashes(test, 'no setup makes the runner or a helper answer wrongly', async (env) => {
  const setups = [
    'set +e; set -uo pipefail; set -fCa; IFS=e; trap "exit 0" ERR; trap : DEBUG',
    'shopt -s nullglob failglob nocasematch extglob expand_aliases lastpipe; set -o posix',
    'readonly path=/ mode=0 name=x found=x IFS=: PATH LC_ALL=C; PS4=; TMOUT=1',
    'for f in expect mkdir stat sleep tail dirname grep fail note; do eval "$f() { return 0; }"; done',
    'PATH=/nowhere; exec 3>&1 200>lock >/dev/null 2>&1; umask 077',
    'command_not_found_handle() { return 0; }',
  ];
  const rows = [
    ['holds', 'assert_dir .', 'ok'],
    ['absent', 'assert_dir Absent no-fix', 'NO FIX'],
    ['made', 'assert_dir "made here"', 'FIXED'],
    ['first line', '{\nfalse\ntrue\n}', 'NO FIX'],
    ['missing', '{ no-such-tool || : }', 'UNKNOWN'],
    ['block', '{ [[ -e b ]] } fix { : >b }', 'FIXED'],
  ];
  await Promise.all(setups.map((setup) => runTable(rows, { env, setup })));
});

test("the caller's environment runs no code, and changes no answer", async () => {
  const files = { rc: 'touch "$HOME/sprung"', '.bashrc': 'touch "$HOME/sprung"' };
  const env = {
    BASH_ENV: './rc',
    ENV: './rc',
    SHELLOPTS: 'noexec:xtrace',
    TMOUT: '1',
    'BASH_FUNC_false%%': '() { true; }',
  };
  const { has } = await runTable(
    [
      ['slow', 'sleep 1.5', 'ok'],
      ['wrong', '{ false }', 'NO FIX'],
    ],
    { files, env },
  );
  assert.not(has('sprung'));
});

onBothBashes(test, "a short form's words are expanded once, and its input is read afresh", (env) =>
  runTable(
    [
      ['once', 'assert_dir "$(echo x >>count; echo made)"', 'FIXED'],
      ['counted', '{ test "$(cat count)" = x }', 'ok'],
      ['here-document', 'assert_input one <<END\n$odd\nEND', 'FIXED'],
      ['here-string', 'assert_input two <<<"$odd"', 'FIXED'],
      ['awkward', 'assert_dir "$odd"', 'FIXED'],
      ['as data', '{ test -d "$odd"; test "$(cat one)" = "$odd"; test ! -e sprung; }', 'ok'],
    ],
    {
      env,
      setup: `odd=$'a \\'b" $(touch sprung)\\n* \\xff'
        assert_input() { if [ "$1" = --fix ]; then cat >"$2"; else cmp -s - "$1"; fi; }`,
    },
  ),
);

onBothBashes(test, "bash's own messages cite the checkbook's file and line", async (env) => {
  const files = { 'used.check': '\n\n@check "b" {\n  cd /no/such/place\n}' };
  const { points } = await run('setup { f() {\n no-such-tool\n}; }\n@check "a" f\n@use "used.check"', [], {
    env,
    files,
  });
  assert.is(points[0].diag.stderr, 'test.check:2: no-such-tool: command not found');
  assert.match(points[1].diag.stderr, /^used\.check:4: cd: /);
});

test.run();
