/** Past these a job is refused. Each is far above what real apps bring. */
export const LIMITS = {
  aliasedEntries: 500_000,
  configBytes: 1_000_000,
  elementsOnPage: 100_000,
  eventsInModel: 5000,
  inputsBytes: 1_000_000,
  replyBytes: 10_000_000,
  sourceBytes: 10_000_000,
  workers: 64,
};
