import { ZYPPER } from '../../lab/managers.ts';
import { OLD_USERLAND } from '../software/old-userland.ts';
import { behindLock, confirming, offered, packageFamily, succession } from '../software/package-cases.ts';

export default packageFamily(ZYPPER, {
  needs: [...ZYPPER.needs, ...OLD_USERLAND.needs],
  given: OLD_USERLAND.given,
  // A fix that is not allowed has first asked zypper what it would do.
  ignoringInAFix: /^\/var\/log\/|sqlite-(shm|wal)$|zypp\.pid$/,
  packages: [
    ...succession(ZYPPER).packages,
    offered('in-line'),
    offered('java-17', '1.0-1'),
    offered('Module', '1.0-1', { provides: 'perl(Some::Module)' }),
  ],
  cases: [
    ...succession(ZYPPER).cases,
    behindLock(ZYPPER, 'in-line', 'echo $BASHPID >/run/zypp.pid; echo; sleep 3'),
    {
      check: 'assert_package java-17 "perl(Some::Module)"',
      is: 'FIXED',
      expected: 'installed',
      found: /java-17 is not installed/,
      confirm: confirming(ZYPPER)({ 'java-17': '1.0-1', Module: '1.0-1' }),
    },
  ],
});
