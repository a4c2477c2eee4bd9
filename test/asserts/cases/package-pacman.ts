import { PACMAN } from '../../lab/managers.ts';
import { OLD_USERLAND } from '../software/old-userland.ts';
import { behindLock, confirming, offered, packageFamily } from '../software/package-cases.ts';

export default packageFamily(PACMAN, {
  candidate: '4.0rc1-1',
  needs: [...PACMAN.needs, ...OLD_USERLAND.needs],
  given: OLD_USERLAND.given,
  packages: [offered('in-line'), offered('member', '1.0-1', { group: 'desktop' })],
  cases: [
    behindLock(PACMAN, 'in-line', 'cd /var/lib/pacman; : >db.lck; echo; sleep 3; rm db.lck'),
    {
      check: 'assert_package desktop',
      is: 'FIX FAILED',
      expected: 'installed',
      found: 'desktop is not installed',
      says: /desktop is a group/,
      confirm: confirming(PACMAN)({ member: '' }),
    },
  ],
});
