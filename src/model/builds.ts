/** The base of a working tree, where guirip has built and started both. */
export interface StartedBase {
  /** Its ref and commit, for people. */
  name: string;
  /** What the user gave as `--base`. */
  given?: string;
}

/** The builds' addresses hold only while they run. */
export interface StartedBuilds {
  golden: string;
  candidate: string;
  base: StartedBase;
  /** Those of the builds' `.env` files and settings, which no report may show. */
  secrets: readonly string[];
  /** For what a command has printed, in which more is hidden than in the app's pages. */
  hideSecrets(text: string): string;
  /** Where a folder of the repository is in the copy that the build at this address runs from. */
  copyOf(target: string, folder: string): string;
}
