import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { LoadError, parse } from '../../src/index.ts';
import { ROOT, run } from '../support/cli.ts';
import { savedAs } from '../support/saved-as.ts';
import { runTable } from '../support/table.ts';

const HARD_BLOCKS = [
  `echo '}' "}" \\} $'\\'}'`,
  "# } it's a comment",
  'echo a#b ${#HOME} ${HOME#*/} $# {a,b} {} }',
  'cat <<END\n}\n@check "not one" false\nEND',
  "cat <<-'A' <<B\n\t} $(\n\tA\n} fix {\nB",
  'case a in a) { :; } ;; b | "}") : ;; esac',
  'x=$(case a in a) echo } ;; esac)',
  'x=`echo }` y="$(echo "}")" z=${u:-"}"}',
  'f() {\n  { :; }\n}\nfunction g { f; }\ng',
  '((1 << 2)); : $((1 << 2))',
  '[[ a{ =~ ^a\\{1,2}|(a) ]]',
  'list=(\n  } # {\n)',
  'shopt -s extglob\n[[ a == @(a|}) ]]',
  'diff <(echo }) <(echo })',
  'fix=1 setup=2; echo fix { no-fix',
];

test('a block holds any bash, and runs to its last line', () =>
  runTable(
    HARD_BLOCKS.map((code, index) => [
      `block ${index}`,
      `{\n${code}\ntest -e ${index}\n} fix {\n${code}\n: >${index}\n}`,
      'FIXED',
    ]),
  ));

const CLEAN = `setup {
  word="Zürich 日本"
}
@tags a
@check "$word" \\
  assert_dir "$word"
@check "input" grep -qx end <<END
end
END
@check "block" {
  test \\
    -e made
} fix {
  touch made
}
`;

test('a checkbook gives the same run however it was saved or laid out', async () => {
  const ways = [
    ...savedAs(CLEAN),
    ['tabs', CLEAN.replace(/^ +/gm, '\t').replaceAll('@check ', '@check\t')],
    ['trailing spaces', CLEAN.replace(/(?<!^end)\n/gm, ' \t\n')],
    ['a #! line', `#!/usr/bin/env check\n${CLEAN}`],
    ['braces on lines of their own', CLEAN.replaceAll(' {\n', '\n{\n').replace('} fix', '}\nfix')],
  ];
  for (const [way, content] of ways) {
    const { points, stderr } = await run(content);
    const told = points.map(({ name, outcome }) => `${name}: ${outcome}`);
    assert.equal(told, ['Zürich 日本: FIXED', 'input: ok', 'block: FIXED'], `${way}: ${stderr}`);
  }
});

test('a plain helper call is read as the bash parser reads it', () => {
  const pieces = [
    ' ',
    ' ',
    ' ',
    'a',
    '/b',
    '-c',
    '=',
    '2',
    ':',
    '%',
    '""',
    "'$d \"'",
    '"é # \'"',
    'fix',
    'no-fix',
    '~',
    '*',
  ];
  const assertionOf = (line) => {
    try {
      return parse(`@check "a" ${line}\n`).items[0].assertion;
    } catch (error) {
      return error.problems[0].message;
    }
  };
  fc.assert(
    // A comment sends the line to the bash parser.
    fc.property(fc.array(fc.constantFrom(...pieces)), (parts) => {
      const line = `assert_own ${parts.join('')}`.trimEnd();
      assert.equal(assertionOf(line), assertionOf(`${line} # why`), line);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('a mutated checkbook gives a syntax tree or a located error', () => {
  const examples = readdirSync(`${ROOT}/examples`).filter((name) => name.endsWith('.check'));
  const samples = [
    CLEAN,
    ...HARD_BLOCKS.map((code) => `@check "a" {\n${code}\n}\n`),
    ...examples.map((name) => readFileSync(`${ROOT}/examples/${name}`, 'utf8')),
  ];
  const pieces = [
    ...'{}()[]"\'`\\$#\n\r\t <>|&;!=“\0é😀',
    '$(',
    '${',
    '$((',
    '<<E',
    '[[',
    ' fix ',
    ' no-fix',
    '@check ',
    '@group "g" {',
    'case ',
  ];
  const edit = fc.tuple(fc.nat(), fc.nat(12), fc.constantFrom('', ...pieces), fc.constantFrom(1, 1, 1, 2, 300));
  const verdicts = new Set();
  fc.assert(
    fc.property(fc.constantFrom(...samples), fc.array(edit, { minLength: 1, maxLength: 4 }), (sample, edits) => {
      const text = edits.reduce((sofar, [where, cut, piece, times]) => {
        const at = where % (sofar.length + 1);
        return sofar.slice(0, at) + piece.repeat(times) + sofar.slice(at + cut);
      }, sample);
      try {
        assert.instance(parse(text).items, Array);
        verdicts.add('tree');
      } catch (error) {
        if (!(error instanceof LoadError)) throw error;
        for (const { source, span } of error.problems) assert.ok(span.start >= 0 && span.start <= source.text.length);
        verdicts.add('error');
      }
    }),
    { seed: 1, numRuns: 600 },
  );
  assert.is(verdicts.size, 2);
});

test.run();
