// Preloaded into a measured process, to note its peak memory in kilobytes.
process.on('exit', () => {
  const { appendFileSync, existsSync, readFileSync } = require('node:fs');
  // On Linux, maxRSS starts at the size of the parent.
  const status = existsSync('/proc/self/status') ? readFileSync('/proc/self/status', 'utf8') : '';
  const peak = /^VmHWM:\s*(\d+)/m.exec(status)?.[1] ?? process.resourceUsage().maxRSS;
  appendFileSync(process.env.BENCH_PEAK_FILE, `${peak}\n`);
});
