import { existsSync, readdirSync, readFileSync, readlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { BASH_44, needing } from '../../lab/needs.ts';
import { folderWith, outcomeOf, until } from '../../support/cli.ts';
import { builtFrom, start } from './support.ts';

const script = builtFrom(
  `@files data
@check "first" true
@check "slow" { [ "$slow" != assertion ] || { touch began; sleep 600; }; [ -e fixed ]; } fix {
  touch began
  until [ -e go ]; do sleep 0.05; done
  touch fixed
}
@check "last" { until [ "$slow" != output ]; do sleep 0.05; done; }
teardown { touch torn-down; }
`,
  [],
  { data: 'x' },
);

function processesIn(folder) {
  return readdirSync('/proc').filter((pid) => {
    try {
      return /^\d+$/.test(pid) && readlinkSync(`/proc/${pid}/cwd`) === folder;
    } catch {
      return false;
    }
  });
}

/** Starts the script in a process group of its own, as a terminal would, and waits until its slow step has begun. */
async function interrupting(bash, slow, act, words = []) {
  const cwd = folderWith();
  const child = start([bash, '--norc', '-s', '--', '--var', `slow=${slow}`, ...words], {
    cwd,
    detached: true,
    env: { TMPDIR: cwd },
    input: readFileSync(await script),
  });
  let said = '';
  child.stderr.on('data', (chunk) => (said += chunk));
  await until(() => existsSync(join(cwd, 'began')));
  await act({
    child,
    signal: (name) => process.kill(-child.pid, name),
    heard: () => until(() => said.includes('stopping')),
    release: () => writeFileSync(join(cwd, 'go'), ''),
  });
  const result = outcomeOf(await child);
  await until(() => processesIn(cwd).length === 0);
  return Object.assign(result, { left: readdirSync(cwd).toSorted().join(' ') });
}

for (const [on, bash, version] of [
  [test, 'bash', ''],
  [needing(test, BASH_44), join(BASH_44, 'bash'), ', on bash 4.4'],
]) {
  on(`SIGTERM ends an assertion, and --unknown-ok does not excuse the rest${version}`, async () => {
    const result = await interrupting(bash, 'assertion', ({ signal }) => signal('SIGTERM'), ['--unknown-ok']);
    assert.equal([result.exit, result.outcomes, result.left], [143, ['ok', 'UNKNOWN', 'UNKNOWN'], 'began torn-down']);
  });

  on(`Ctrl-C lets a fix finish${version}`, async () => {
    const result = await interrupting(bash, 'fix', async ({ signal, heard, release }) => {
      signal('SIGINT');
      await heard();
      release();
    });
    assert.equal([result.exit, result.outcomes.slice(0, 2)], [130, ['ok', 'FIXED']]);
    assert.is(result.left, 'began fixed go torn-down');
  });

  on(`a second Ctrl-C ends it${version}`, async () => {
    const result = await interrupting(bash, 'fix', async ({ signal, heard }) => {
      signal('SIGINT');
      await heard();
      signal('SIGINT');
    });
    assert.equal([result.exit, result.outcomes, result.left], [130, ['ok', 'UNKNOWN', 'UNKNOWN'], 'began torn-down']);
  });

  on(`a closed output stops the run${version}`, async () => {
    const result = await interrupting(
      bash,
      'output',
      ({ child, release }) => {
        child.stdout.destroy();
        release();
      },
      ['--timeout', '1h'],
    );
    assert.equal([result.exit, result.left, result.stderr], [141, 'began fixed go torn-down', '']);
  });
}

test('after SIGKILL the runner stops by itself, and cleans up', async () => {
  const result = await interrupting('bash', 'assertion', ({ signal }) => signal('SIGKILL'));
  assert.is(result.left, 'began torn-down');
});

test.run();
