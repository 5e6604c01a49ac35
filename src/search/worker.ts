// The entry point of a search's threads. Each export is a task that the pool can run by name.
export {};
