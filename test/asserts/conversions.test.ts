import { SocketAddress } from 'node:net';
import { execa } from 'execa';
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { ROOT } from '../support/cli.ts';

/** Runs `code` once for each of `inputs`, as $1, with these files of asserts/lib. Returns the lines that it prints. */
async function inBash(files, code, inputs) {
  const script = `for file in ${files}; do . "asserts/lib/$file.sh"; done; one() { ${code}; }; for input; do one "$input"; done`;
  return (await execa('bash', ['--norc', '-c', script, '-', ...inputs], { cwd: ROOT, lines: true })).stdout;
}

test('an IPv6 address, however it is spelt, comes out as Node spells it', async () => {
  const group = fc.oneof(fc.constant(0), fc.integer({ min: 0, max: 0xfffe }));
  const full = fc
    .array(group, { minLength: 8, maxLength: 8 })
    .map((groups) => groups.map((one) => one.toString(16)).join(':'));
  const shortest = (address) => new SocketAddress({ address, family: 'ipv6' }).address;
  const addresses = fc.sample(full, { numRuns: 200, seed: 1 }).filter((address) => !shortest(address).includes('.'));
  const spellings = addresses.flatMap((address) => [address.toUpperCase(), shortest(address)]);
  const code = 'check::address_to_hex "$1"; check::hex_to_address "$__hex"; echo "$__spelt"';
  assert.equal(await inBash('answers probes/addresses', code, spellings), spellings.map(shortest));
});

test("a certificate's date is the same moment as in JavaScript", async () => {
  const seconds = [
    0,
    951_782_400,
    4_107_542_400,
    ...fc.sample(fc.integer({ min: 0, max: 9e9 }), { numRuns: 200, seed: 1 }),
  ];
  const asOpenssl = (second) =>
    new Date(second * 1000)
      .toUTCString()
      .replace(
        /^\w+, (\d+) (\w+) (\d+) (\S+)/,
        (_, day, month, year, time) => `${month} ${day.replace(/^0/, ' ')} ${time} ${year}`,
      );
  const code = '__dates=notAfter=$1; check::read_date notAfter; echo "$__moment"';
  assert.equal(await inBash('answers probes/certificates', code, seconds.map(asOpenssl)), seconds.map(String));
});

test.run();
