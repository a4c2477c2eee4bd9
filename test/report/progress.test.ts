import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { needing } from '../lab/needs.ts';
import { withTerminal } from '../tools/manual/terminal.ts';
import { folderWith, run, until } from '../support/cli.ts';

const LONG = 'a word of some length '.repeat(8).trim();
const CHECKBOOK = `@check "it is wrong" { echo "${LONG}" >&2; false; }
@timeout 2m
@check "it takes a while, and has a name that is far too long for one line of this terminal" {
  until [[ $CHECK_HOST == quick* || -e go ]]; do sleep 0.1; done
}
`;

/** Runs `command` at 80 columns. Its second check waits for `finish`, which gives the last screen. */
function watching(command, use) {
  const cwd = folderWith({ 'test.check': CHECKBOOK });
  return withTerminal(`${command}; echo "exit $?"; read -r line`, cwd, (terminal) =>
    use(terminal, async () => {
      writeFileSync(join(cwd, 'go'), '');
      await terminal.shows((screen) => /^exit \d/m.test(screen));
      return terminal.screen();
    }),
  );
}

needing(test, 'tmux')('a terminal shows a failure at once, wrapped and in colour, and the check now running', () =>
  watching('check run --format pretty test.check', async ({ shows, screen }, finish) => {
    await shows((text) => /NO FIX[^]*\n1\/2 \d+:\d\d … it takes a while.*\s*$/.test(text));
    assert.match(await screen('-e'), '\x1b[31m');
    const last = await finish();
    assert.not.match(last, 'it takes');
    assert.is(/ {2}stderr {4}(.*(?:\n {12}.*)+)/.exec(last)[1].replace(/\n +/g, ' '), LONG);
    assert.match(last, /\n✗ Failed: 1 failed, 1 ok \(.*\)\nexit 1/);
  }),
);

needing(test, 'tmux')('a fleet has a bar, which counts the hosts that end before their turn', () =>
  watching(
    'check run --format pretty -H slow,quick1,quick2,quick3 --via "env NAME={host}" test.check',
    async ({ shows }, finish) => {
      await shows((text) => /^█{12}░{4} 3\/4 hosts, 3 failed \d+:\d\d … \[slow\] it takes.*\s*$/.test(text));
      assert.match(await finish(), /^✗ NO FIX {2}it is wrong\n[^█]* {2}on {8}all 4 hosts\n[^█]*$/);
    },
  ),
);

needing(test, 'tmux')('the line makes way for TAP', () =>
  watching('check run test.check', async ({ shows }, finish) => {
    await shows((text) => text.includes('… it takes a while'));
    assert.match(await finish(), /\n {2}\.\.\.\nok 2 - it takes a while[^…]*\nexit 1/);
  }),
);

needing(test, 'tmux')('there is progress when the report goes to a file, and none when it goes to a pipe', async () => {
  await watching('check run test.check >out.tap', async ({ shows }, finish) => {
    await shows((text) => text.includes('… it takes a while'));
    assert.is((await finish()).trim(), 'exit 1');
  });
  // The sleep is five times what the line takes to appear; a slow machine cannot fail this.
  const cwd = folderWith({
    'test.check': '@check "slow" { sleep 0.5; touch slept; until [[ -e go ]]; do sleep 0.1; done; }',
  });
  await withTerminal('check run test.check | cat; read -r line', cwd, async ({ screen, shows }) => {
    await until(() => existsSync(join(cwd, 'slept')));
    assert.not.match(await screen(), '…');
    writeFileSync(join(cwd, 'go'), '');
    await shows((text) => text.includes('# ok=1'));
  });
});

test('a pipe gets no progress and no colour', async () => {
  const { stdout, stderr } = await run('@check "slow" { sleep 0.3; }', ['--format', 'pretty']);
  assert.equal([stdout.replace(/\(.*\)/, ''), stderr], ['✓ Passed: 1 ok ', '']);
});

test("a fix's output cannot command a CI runner", async () => {
  const { stderr } = await run('@check "a" { false; } fix { echo " ::error::x"; echo "::1 localhost"; }', ['-v']);
  assert.is(stderr, ' \\x3a:error::x\n::1 localhost');
});

test.run();
