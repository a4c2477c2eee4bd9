import { DNF } from '../../lab/managers.ts';
import { installed, packageFamily, succession } from '../software/package-cases.ts';

export default packageFamily(DNF, {
  // A fix that is not allowed has first asked dnf what it would do.
  ignoringInAFix: /^\/var\/(log\/|(cache|lib)\/dnf)|sqlite-(shm|wal)$|^\/srv\/rpm\//,
  packages: [
    ...succession(DNF).packages,
    installed('kernel', '5.9-1'),
    installed('kernel', '5.14-1'),
    installed('Mixed', '1.0-1', { provides: 'perl(Mixed::Up)' }),
  ],
  cases: [
    ...succession(DNF).cases,
    { check: 'assert_package_version kernel ">=5.14"', is: 'ok', why: 'of several, the newest counts' },
    { check: 'assert_package present.noarch Mixed "perl(Mixed::Up)"', is: 'ok' },
    { check: 'assert_no_package present.i686 mixed', is: 'ok' },
  ],
});
