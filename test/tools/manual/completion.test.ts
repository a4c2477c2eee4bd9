import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { needing } from '../../lab/needs.ts';
import { check, folderWith } from '../../support/cli.ts';
import { withTerminal } from './terminal.ts';

const FILES = {
  'web.check': 'setup { touch ran; }\n@tags frontend\n@check "x" true\n',
  'web.txt': '',
  'my site.check': '@check "y" true\n',
  'lib/base.check': '@check "z" true\n',
  'values.env': '',
  '.ssh/config': 'Host bastion *.internal\n  User ada\n',
};

// Each is installed as the manual says. The prompt is "> ".
const SHELLS = {
  bash: ['bash --noprofile', { '.bashrc': 'PS1="> "; source <(check completion bash)' }],
  zsh: ['zsh -d', { '.zshrc': 'PS1="> "; autoload -U compinit; compinit -uD; source <(check completion zsh)' }],
  fish: [
    'check completion fish >~/.config/fish/completions/check.fish; exec fish',
    {
      '.config/fish/config.fish':
        'function fish_prompt; echo "> "; end; set fish_greeting; set fish_autosuggestion_enabled 0',
      '.config/fish/completions/check.fish': '',
      // Else fish reads all man pages on its first start.
      '.local/share/fish/generated_completions/none': '',
    },
  ],
};

const TABS = [
  ['check comp', 'check completion'],
  ['check run --fail-f', 'check run --fail-fast'],
  ['check run -n w', 'check run -n web.check'],
  ['check run my', 'check run my\\ site.check'],
  ['check run li\tb', 'check run lib/base.check'],
  ['check run --vars=va', 'check run --vars=values.env'],
  ['check run --report ju\tva', 'check run --report junit=values.env'],
  ['check run --format=gi', 'check run --format=github'],
  ['check run -H local,ba', 'check run -H local,bastion'],
  ['check web.check --tag f', 'check web.check --tag frontend'],
  ['check help @whe', 'check help @when'],
];

for (const [shell, [program, settings]] of Object.entries(SHELLS)) {
  needing(
    test,
    shell,
    'tmux',
  )(`Tab completes commands, options, values and checkbooks in ${shell}`, async () => {
    const cwd = folderWith({ ...FILES, ...settings });
    await withTerminal(program, cwd, async ({ type, shows }) => {
      const line = (wanted) => shows((screen) => screen.split('\n').some((shown) => shown.trimEnd() === wanted));
      await line('>');
      for (const [typed, completed] of TABS) {
        await type(`\x15${typed}\t`);
        await line(`> ${completed}`);
      }
    });
    assert.not(existsSync(join(cwd, 'ran')), 'completion runs no checkbook');
  });
}

test('a value is not taken for a command or an option, and nothing is offered where nothing fits', async () => {
  const offered = async (...words) => (await check(['__complete', '--', ...words])).stdout;
  assert.is(await offered('run', '--only', ''), 'none\n');
  assert.is(await offered('run', '--only', '--vars', ''), 'checkbooks\n');
  assert.is(await offered('run', '--', '--d'), 'checkbooks\n');
  assert.is(await offered('completion', 'bash', ''), 'none\n');
  assert.not.match(await offered(''), /__complete/);
});

test('a shell that it does not know is refused', async () => {
  const { exit, stdout, stderr } = await check(['completion', 'csh']);
  assert.equal([exit, stdout], [2, '']);
  assert.match(stderr, 'bash, zsh, fish');
});

test.run();
