// These are imported on their first call, so that a program pays only for the ones that it uses.

/** Rips, generates, records, replays and compares. With one target it looks for crashes only. */
export const check: typeof import('./check.ts').check = async (...args) => (await import('./check.ts')).check(...args);

/** Drives the live GUI and builds its event-flow graph. */
export const rip: typeof import('./rip.ts').rip = async (...args) => (await import('./rip.ts')).rip(...args);

/** Records a suite on the golden build. It rips and generates first what it lacks. */
export const record: typeof import('./record.ts').record = async (...args) =>
  (await import('./record.ts')).record(...args);

/** Replays a recording on the candidate. */
export const replay: typeof import('./replay.ts').replay = async (...args) =>
  (await import('./replay.ts')).replay(...args);

/** Takes the state of a build just after it loads. */
export const snapshot: typeof import('./snapshot.ts').snapshot = async (...args) =>
  (await import('./snapshot.ts')).snapshot(...args);

/** Takes findings of the last run in `out` into its recording. No ids means all findings. */
export const approve: typeof import('./approve.ts').approve = async (...args) =>
  (await import('./approve.ts')).approve(...args);

/** Writes recorded tests as Playwright specs. */
export const exportSpecs: typeof import('./export-specs.ts').exportSpecs = async (...args) =>
  (await import('./export-specs.ts')).exportSpecs(...args);

/** Seeds faults in the app's scripts, and finds which of them the suite kills. */
export const mutate: typeof import('./mutate.ts').mutate = async (...args) =>
  (await import('./mutate.ts')).mutate(...args);

/** Measures which suites find seeded faults in an app. */
export const study: typeof import('./study.ts').study = async (...args) => (await import('./study.ts')).study(...args);

/** Joins the shards that `readShards` gave into what one run would have given and written. */
export const merge: typeof import('./merge.ts').merge = async (...args) => (await import('./merge.ts')).merge(...args);

/** Compares two snapshots or two recordings, with no browser. */
export const diff: typeof import('./diff.ts').diff = async (...args) => (await import('./diff.ts')).diff(...args);

/** Stores a model, a suite or a recording in a folder, and keeps what is the user's. */
export const save: typeof import('./save.ts').save = async (...args) => (await import('./save.ts')).save(...args);

/** Builds and starts the working tree and its base. Disposing of the result stops both. */
export const startBuilds: typeof import('./start-builds.ts').startBuilds = async (...args) =>
  (await import('./start-builds.ts')).startBuilds(...args);
