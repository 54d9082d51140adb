// Loaded into each measured process. As that ends, it writes what it used to descriptor 3.
const { existsSync, readFileSync, writeSync } = require('node:fs');

if (require('node:worker_threads').isMainThread) {
  process.on('exit', () => {
    const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
    // On Linux maxRSS also counts the parent's memory at the fork.
    const status = existsSync('/proc/self/status') ? readFileSync('/proc/self/status', 'utf8') : '';
    const kilobytes = Number(/VmHWM:\s*(\d+)/.exec(status)?.[1] ?? maxRSS);
    writeSync(3, JSON.stringify({ cpu: (userCPUTime + systemCPUTime) / 1e6, megabytes: kilobytes / 1024 }));
  });
}
