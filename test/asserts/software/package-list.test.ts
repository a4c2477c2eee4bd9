import { execa } from 'execa';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { library } from '../../../src/engine/compile/library.ts';

const LIST = `twice installed amd64 1
twice-over installed all 9
a.c installed all 2
abc half-configured
g++ installed amd64 3
twice installed i386 4
last config-files all 5`;

const ANSWERS = {
  twice: 'installed 1 4',
  'twice:i386': 'installed 4',
  'twice.arm64': 'not installed ',
  twi: 'not installed ',
  'a.c': 'installed 2',
  abc: 'half-configured ',
  'g++': 'installed 3',
  'g+': 'not installed ',
  last: 'not installed ',
};

test('the first packages, which are searched for, get the same answers as the later ones from the index', async () => {
  const names = Array.from({ length: 5 }, () => Object.keys(ANSWERS)).flat();
  const input = `${library('assert_package')}
    check::apt_list() { echo '${LIST}'; }
    __package_manager=apt __package_backend=apt
    check::list_packages
    for name in ${names.join(' ')}; do check::probe_package "$name"; echo "$__condition \${__versions[*]}"; done
    echo "\${#__index_packages[@]} in the index"`;
  const { stdout } = await execa('bash', ['--norc'], { input, lines: true });
  assert.equal(stdout, [...names.map((name) => ANSWERS[name]), '6 in the index']);
});

test.run();
