import fc from "fast-check";

// Property tests repeat exactly. Set SEED to explore other cases; a failure prints its seed.
fc.configureGlobal({ seed: Number(process.env.SEED ?? 1970) });
