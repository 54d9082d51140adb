import { needsRestart, restart } from './process/address-space.ts';
import { endQuietlyAfterHangUp } from './process/hang-up.ts';
import { supervise } from './process/supervisor.ts';

endQuietlyAfterHangUp();
if (needsRestart()) void restart();
// A signal is heard only by the main thread, and only while it is idle. So the command gets a thread of its own.
else supervise(new URL('thread.cjs', import.meta.url));
