import { iptablesFamily } from '../contract/iptables.ts';

export default iptablesFamily('legacy');
