import { BASH_44 } from '../../lab/needs.ts';

/**
 * Puts bash 4.4 and BusyBox's tools before the host's own. It is for back ends whose own programs a minimal node would
 * lack. The lab itself needs GNU's grep and env; the SysV cases cover those on a minimal node.
 */
export const OLD_USERLAND = {
  needs: ['busybox', BASH_44],
  given: `
    ln -s ${BASH_44}/bash /usr/local/bin/
    for tool in awk cut ln rm sed setsid sleep sort tac tr; do ln -s /usr/bin/busybox /usr/local/bin/$tool; done`,
};
