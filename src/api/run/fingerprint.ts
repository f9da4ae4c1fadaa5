import { heldStill } from '../../config/schema.ts';
import { placeOfSource } from '../../model/result-source.ts';
import { VERSION } from '../../model/version.ts';
import { digestOf } from './checkpoints.ts';
import type { Job } from './job.ts';
import type { Fingerprint } from './shard-results.ts';

/** Config keys that may differ between the shards of a job. */
const PER_MACHINE_KEYS = new Set([
  'budget',
  'approvals',
  'webServer',
  'workers',
  'oracles',
  'forms',
  'login',
  'storageState',
  'http',
  'reset',
]);

/** What must be the same in all shards of a job. */
export function fingerprintOf(job: Job, tests: string, build: string): Fingerprint {
  const config = job.configAsWritten;
  const common = Object.entries(config).filter(([key]) => !PER_MACHINE_KEYS.has(key));
  const checks = [
    job.approved,
    job.noise.oracles.map(String),
    job.formSpecs.map(({ file: _file, sources, ...rest }) => [rest, sources.map(placeOfSource)]),
  ];
  return { 'guirip version': VERSION, config: digestOf([common, heldStill(config), checks]), tests, build };
}
