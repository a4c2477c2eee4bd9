import { execa } from 'execa';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { bind } from '../../src/catalog/arguments.ts';
import { bashBinder, BINDER_PRELUDE } from '../../src/catalog/bash-binder.ts';
import { catalog } from '../../src/catalog/catalog.ts';
import { parametersOf } from '../../src/catalog/clauses.ts';
import { quoteAll } from '../../src/text/shell-quote.ts';

const WORDS = ['a', 'a', '/a b', '644', '80', 'tcp', 'root:root', '', '--', '--nonsense', '-x', 'a\nb', '1:x', '0:--'];

let seed = 13;
const pick = (list) => list[(seed = (seed * 48_271) % 2_147_483_647) % list.length];

function onController(helper, words) {
  const { given, flaw } = bind(helper, words, (word) => word);
  if (flaw) return flaw.message;
  const valueOf = (parameter) => (parameter.type ? given.get(parameter).join('|') : '1');
  return parametersOf(helper)
    .filter((parameter) => given.has(parameter))
    .map((parameter) => `${parameter.variable}=${valueOf(parameter)};`)
    .join('');
}

test('the node binds any words as the controller does', async () => {
  const calls = [...catalog().values()].flatMap((helper) =>
    Array.from({ length: 60 }, (_, index) => {
      const some = [...WORDS, ...helper.options.keys(), ...helper.options.keys()];
      return { helper, words: Array.from({ length: index % 6 }, () => pick(some)) };
    }),
  );
  const input = `${BINDER_PRELUDE}\n${[...catalog().values()].map(bashBinder).join('\n')}
    check::misused() { printf %s "$1"; return 2; }
    check::call() {
      local IFS='|' name values
      "check::bind_$__run_helper" "$@" && for name in "\${parameters[@]}"; do
        eval "values=(\\"\\\${$name[@]}\\")"
        ((\${#values[@]} == 0)) || printf '%s=%s;' "$name" "\${values[*]}"
      done
      printf '\\0'
    }
    ${calls
      .map(({ helper, words }) => {
        const variables = parametersOf(helper).map(({ variable }) => variable);
        return `parameters=(${variables.join(' ')}); ${helper.name} ${quoteAll(words)}`;
      })
      .join('\n')}`;
  const { stdout } = await execa('bash', ['--norc'], { input, env: { LC_ALL: 'C' } });
  const answers = stdout.split('\0');
  assert.ok(answers.filter((answer) => answer.startsWith('__arg_')).length > 200);
  calls.forEach(({ helper, words }, index) =>
    assert.is(answers[index], onController(helper, words), `${helper.name} ${quoteAll(words)}`),
  );
});

test.run();
