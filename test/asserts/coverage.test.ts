import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { catalog } from '../../src/catalog/catalog.ts';
import { readFamilies } from './contract/cases.ts';

const cases = (await readFamilies()).flatMap((family) => family.cases);

const KINDS = {
  'that holds': ({ is }) => is === 'ok' || is === 'FIXED',
  'that does not hold': ({ found }) => found !== undefined,
  'that is fixed': ({ is }) => is === 'FIXED',
  'that is destructive': ({ destructive }) => destructive,
  'that is UNKNOWN': ({ is }) => is === 'UNKNOWN',
  'with an awkward argument': ({ check }) => /\$\{?ODD/.test(check),
};

/** A disposable host shares this machine's kernel, so kernel.wide.test.ts shows these in a virtual machine. */
const ELSEWHERE = ['assert_kernel_module: a case that does not hold', 'assert_kernel_module: a case that is fixed'];

test('every helper of the catalog has each kind of case in the contract', () => {
  const lacking = [...catalog().values()].flatMap(({ name, fix }) => {
    const own = cases.filter(({ check }) => new RegExp(`\\b${name}\\b`).test(check));
    return Object.entries(KINDS)
      .filter(([kind]) => kind !== 'that is fixed' || fix.kind !== 'none')
      .filter(([kind]) => kind !== 'that is destructive' || fix.kind === 'destructive')
      .filter(([, isOfKind]) => !own.some(isOfKind))
      .map(([kind]) => `${name}: a case ${kind}`);
  });
  assert.equal(lacking, ELSEWHERE);
});

test.run();
