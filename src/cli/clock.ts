// The build puts this in place of the global `performance` in the command line's bundle. Node takes 2 ms to load
// the real one, which is a tenth of a short job.
export const performance = { now: () => process.uptime() * 1000 };
