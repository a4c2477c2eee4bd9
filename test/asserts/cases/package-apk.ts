import { join } from 'node:path';
import { ROOT } from '../../support/cli.ts';
import { OLD_USERLAND } from '../software/old-userland.ts';

// No real apk: its README says what stands in for it. That changes nothing, so of a fix only the command is confirmed.
const FIXTURES = join(ROOT, 'test/fixtures/apk');
const called = (words) => `grep -x -- '--wait 3600 --no-progress ${words}' /var/log/apk-calls`;
const tried = (check, expected, found, more) => ({ check, is: 'FIX FAILED', expected, found, ...more });

export default {
  needs: OLD_USERLAND.needs,
  given: `
    rm /etc/os-release; echo ID=alpine >/etc/os-release
    mkdir -p /lib/apk/db
    sed '/^P:zlib/a f:s' ${FIXTURES}/installed >/lib/apk/db/installed
    printf '\\nP:%b\\nV:1-r0\\nA:x86_64\\n' 'mawk\\np:cmd:awk' 'gawk\\np:cmd:awk' 'scripts\\nD:cmd:awk' >>/lib/apk/db/installed
    cp ${FIXTURES}/policy /lib/apk/
    install ${FIXTURES}/apk /usr/sbin/
    ${OLD_USERLAND.given}`,
  cases: [
    { check: 'assert_package musl ssl_client cmd:ldd so:libssl.so.3', is: 'ok' },
    { check: 'assert_no_package mus libssl cmd:ldd', is: 'ok' },
    { check: 'assert_package_version musl 1.2', is: 'ok' },
    { check: 'assert_package_version scanelf ">=1.3,<=1.3.7"', is: 'ok' },
    { check: '{ ! assert_package so:libz.so.1 && ! assert_package cmd:ld; } no-fix', is: 'ok' },
    tried('assert_package musl curl jq', 'installed', /^curl is not installed, jq/, { confirm: called('add curl jq') }),
    tried('assert_package zlib', 'installed', 'zlib is broken', { confirm: called('fix zlib') }),
    tried('assert_package tool.apk', 'installed', /not installed/, { says: /no package named tool.apk/ }),
    tried('assert_package_version wget 1.24', '1.24', 'not installed', { confirm: called('add wget=1.24.5-r5') }),
    tried('assert_no_package ssl_client', 'not installed', /is installed/, {
      confirm: called('del ssl_client'),
    }),
    tried('assert_no_package mawk', 'not installed', /is installed/, {
      why: 'gawk serves its dependant',
      confirm: called('del mawk'),
    }),
    tried('assert_package rival', 'installed', /not installed/, { says: /to remove mawk, which is in the way/ }),
    tried('assert_no_package scanelf', 'not installed', /is installed/, { says: /to remove musl-utils as well/ }),
    tried('assert_no_package libssl3', 'not installed', /is installed/, { says: /to remove ssl_client as well/ }),
  ],
};
