import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { execa } from 'execa';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { CHECK, folderWith, outcomeOf, plainEnvironment, startCheck, until } from '../support/cli.ts';
import { onBothBashes } from '../support/table.ts';

const WAIT_FOR_GO = 'touch started; until [ -e go ]; do sleep 0.05; done';
const CLOSE_ALL = 'for n in {0..255}; do eval "exec $n>&-"; done';
const REST = '@check "later" { false } fix { touch sprung }\nteardown { touch torn }\n@files test.check';

/** A run whose processes and temporary files can be found afterwards. */
function prepare(checkbook, env = {}) {
  const [cwd, temporary, mark] = [folderWith({ 'test.check': checkbook }), folderWith(), randomUUID()];
  const has = (name) => existsSync(`${cwd}/${name}`);
  const processes = () =>
    readdirSync('/proc').filter((pid) => /^\d+$/.test(pid) && readIfThere(`/proc/${pid}/environ`).includes(mark));
  const options = { cwd, env: { ...plainEnvironment(), ...env, TMPDIR: temporary, MARK: mark } };
  return {
    has,
    processes,
    options,
    // In a group of its own, as a terminal would start it.
    start: (words = []) => startCheck(['run', 'test.check', ...words], { ...options, detached: true }),
    go: () => writeFileSync(`${cwd}/go`, ''),
    started: () => until(() => has('started')),
    async leavesNothing() {
      await until(() => processes().length === 0, 'its processes to end');
      assert.equal([readdirSync(temporary), has('sprung')], [[], false]);
    },
  };
}

function readIfThere(path) {
  try {
    return readFileSync(path, 'latin1');
  } catch {
    return '';
  }
}

/** Ctrl-C, and the notice that it was seen. */
async function pressControlC(running) {
  const noticed = new Promise((resolve) => running.stderr.once('data', resolve));
  process.kill(-running.pid, 'SIGINT');
  await noticed;
}

onBothBashes(test, 'a hang is ended with all that it started, and is UNKNOWN', async (env) => {
  const lab = prepare(
    `@timeout 1s
    @group "hangs" {
      @check "plain" { sleep 600 | cat } fix { touch sprung }
      @check "exits 0 on TERM" { trap 'exit 0' TERM; sleep 600 & wait; } fix { touch sprung }
      @check "ignores TERM" { trap '' TERM; timeout 600 sleep 600; }
      @check "stopped" { kill -STOP $BASHPID }
      @check "floods" { yes >&2 }
    }
    @fix-timeout 2s
    @check "the fix hangs when it is done" { test -e made } fix { touch made; sleep 600; }`,
    env,
  );
  const { outcomes, points } = outcomeOf(await lab.start());
  assert.equal(outcomes, [...Array(5).fill('UNKNOWN'), 'FIXED']);
  for (const { reason, diag } of points.slice(0, 5))
    assert.equal([reason, diag.exit], ['the assertion timed out after 1s', 124]);
  assert.is(points[5].diag.fix_exit, 124);
  await lab.leavesNothing();
});

test('neither a load error nor a row of repairs leaves a process behind', async () => {
  for (const [checkbook, exit] of [
    ['@check "a" { true; }\n@check', 2],
    ['@check "a" assert_dir a\n@check "b" assert_dir b', 4],
    [
      `setup { assert_file() { (${CLOSE_ALL}; exec sleep 600) & }; }\n@check "a" assert_dir a\n@check "b" assert_file b`,
      4,
    ],
  ]) {
    const lab = prepare(checkbook);
    assert.is((await lab.start()).exitCode, exit);
    await lab.leavesNothing();
  }
});

onBothBashes(test, 'of a flood only the end is kept', async (env) => {
  const lab = prepare(
    `@check "lines" { yes | head -c 100000000 >&2; echo the end >&2; false; }
    @check "no line" { head -c 100000000 /dev/zero | tee /dev/stderr; false; }
    @check "next" { echo own >&2; false; }`,
    env,
  );
  const { points, stdout } = outcomeOf(await lab.start());
  assert.match(points[0].diag.stderr, /y\nthe end$/, stdout);
  assert.is(points[2].diag.stderr, 'own');
  assert.ok(stdout.length < 5000);
  await lab.leavesNothing();
});

onBothBashes(test, 'a daemon that a fix started lives on, and does not hold the run up', async (env) => {
  const lab = prepare(
    `@check "daemon" { test -e made } fix { (${WAIT_FOR_GO}; echo alive >&2; touch survived) & touch made; }
    @check "next" { false }`,
    env,
  );
  assert.equal(outcomeOf(await lab.start()).outcomes, ['FIXED', 'NO FIX']);
  lab.go();
  await until(() => lab.has('survived'));
  await lab.leavesNothing();
});

for (const [signal, status] of Object.entries({ SIGINT: 130, SIGTERM: 143, SIGHUP: 129 })) {
  test(`${signal} ends a running assertion, and the teardown runs`, async () => {
    const lab = prepare(`@check "first" true\n@check "hangs" { ${WAIT_FOR_GO}; } fix { touch sprung }\n${REST}`);
    const running = lab.start();
    await lab.started();
    process.kill(-running.pid, signal);
    const { exit, outcomes } = outcomeOf(await running);
    assert.equal([exit, outcomes, lab.has('torn')], [status, ['ok', 'UNKNOWN', 'UNKNOWN'], true]);
    await lab.leavesNothing();
  });
}

const FIXING = `@check "slow" { test -e made } fix { ${WAIT_FOR_GO}; touch made; }\n${REST}`;

onBothBashes(test, 'after Ctrl-C a running fix finishes and is rechecked', async (env) => {
  const lab = prepare(FIXING, env);
  const running = lab.start();
  await lab.started();
  await pressControlC(running);
  lab.go();
  const { exit, outcomes } = outcomeOf(await running);
  assert.equal([exit, outcomes, lab.has('torn')], [130, ['FIXED', 'UNKNOWN'], true]);
  await lab.leavesNothing();
});

test('a second Ctrl-C ends the fix too', async () => {
  const lab = prepare(FIXING);
  const running = lab.start();
  await lab.started();
  await pressControlC(running);
  process.kill(-running.pid, 'SIGINT');
  const { exit, outcomes } = outcomeOf(await running);
  assert.equal([exit, outcomes, lab.has('torn')], [130, ['UNKNOWN', 'UNKNOWN'], true]);
  await lab.leavesNothing();
});

test('if the controller is killed, the node ends its assertion and cleans up', async () => {
  const lab = prepare(`@check "hangs" { ${WAIT_FOR_GO}; }\n${REST}`);
  const running = lab.start();
  await lab.started();
  running.kill('SIGKILL');
  await running;
  await lab.leavesNothing();
  assert.ok(lab.has('torn'));
});

test('behind head -1, the run stops quietly', async () => {
  const lab = prepare(`@check "waits" { ${WAIT_FOR_GO}; }\n@check "hangs" sleep 600\n${REST}`);
  const script = '"$@" | { head -1; exec <&-; touch go; }; exit "${PIPESTATUS[0]}"';
  const { exitCode, stdout, stderr } = await execa('bash', ['-c', script, '-', process.execPath, CHECK, 'test.check'], {
    ...lab.options,
    extendEnv: false,
    stdin: 'ignore',
    reject: false,
  });
  assert.equal([exitCode, stdout, stderr], [141, 'TAP version 13', '']);
  await lab.leavesNothing();
});

test('each result is written as soon as it is known', async () => {
  const lab = prepare(`@check "first" assert_dir .\n@check "second" assert_dir .\n@check "waits" { ${WAIT_FOR_GO}; }`);
  const running = lab.start();
  let seen = '';
  running.stdout.on('data', (chunk) => (seen += chunk));
  await until(() => seen.includes('ok 2 - second\n'));
  lab.go();
  assert.is((await running).exitCode, 0);
});

test('a runner that is killed leaves the rest UNKNOWN', async () => {
  for (const setup of ['', 'setup { : }\n']) {
    const lab = prepare(
      `${setup}@check "first" true\n@check "kills" { kill -KILL $$; sleep 1; }\n@check "later" { false } fix { touch sprung }`,
    );
    const { exit, outcomes } = outcomeOf(await lab.start());
    assert.equal([exit, outcomes[0], outcomes[2]], [3, 'ok', 'UNKNOWN']);
    await lab.leavesNothing();
  }
});

test.run();
