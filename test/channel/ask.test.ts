import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { ask } from '../../src/channel/ask.ts';
import { Interruption } from '../../src/channel/interruption.ts';
import { LOCAL_HOST } from '../../src/transport/host.ts';
import { folderWith, until } from '../support/cli.ts';

const via = (command) => ({ name: 'node', route: { type: 'via', command } });
const hasEnded = (file) => {
  const stat = `/proc/${readFileSync(file, 'utf8').trim()}/stat`;
  return !existsSync(stat) || / Z /.test(readFileSync(stat, 'utf8'));
};

for (const anyBash of [false, true]) {
  test(`a program answers in frames, and its exit 255 is its own (anyBash: ${anyBash})`, async () => {
    const program = 'echo noise; cat; check::emit fact name "ü\n\'"; exit 255';
    const { frames, ...rest } = await ask(via('env'), { program, timeoutMs: 60_000, anyBash });
    assert.equal(rest, { exit: 255, timedOut: false });
    assert.equal(
      frames.map((frame) => [frame.kind, frame.get('name')]),
      [['fact', "ü\n'"]],
    );
  });
}

test('a timeout ends the whole pipeline, even one that ignores TERM', async () => {
  const file = join(folderWith(), 'pid');
  const program = `sh -c 'trap "" TERM; echo $$ >${file}; exec sleep 1000' | cat`;
  const answer = await ask(LOCAL_HOST, { program, timeoutMs: 3000 });
  assert.equal(answer, { frames: [], timedOut: true });
  await until(() => hasEnded(file));
});

test('so does an interruption', async () => {
  const [file, interruption] = [join(folderWith(), 'pid'), new Interruption()];
  const asking = ask(LOCAL_HOST, { program: `echo $BASHPID >${file}; sleep 1000`, timeoutMs: 600_000, interruption });
  await until(() => existsSync(file) && readFileSync(file, 'utf8') !== '');
  interruption.stop();
  assert.is((await asking).cause, 'interrupted');
  await until(() => hasEnded(file));
});

test('but an exported TMOUT does not', async () => {
  process.env.TMOUT = '1';
  const answer = await ask(LOCAL_HOST, { program: 'sleep 2', timeoutMs: 600_000 });
  delete process.env.TMOUT;
  assert.is(answer.exit, 0);
});

test('a --via that leads to no bash says how it failed', async () => {
  const causeOf = async (command) => (await ask(via(command), { program: ':', timeoutMs: 60_000 })).cause;
  assert.is(await causeOf('echo "No such container" >&2; exit 1;'), '--via failed (exit 1): No such container');
  assert.match(await causeOf('</dev/null'), /does the command pass on its input/);
  assert.match(await causeOf('no-such-program'), /exit 127.*no-such-program/);
  assert.is(await causeOf('cat /dev/zero;'), 'the node sends garbage');
});

test.run();
