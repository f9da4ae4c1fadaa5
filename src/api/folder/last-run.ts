import { existsSync } from 'node:fs';
import { GuiripError, unlessDamaged } from '../../model/errors.ts';
import type { Finding } from '../../model/finding.ts';
import { firstFew } from '../../report/words.ts';
import { isHidden } from '../../safety/secrets.ts';
import { pathsIn } from '../../store/paths.ts';
import type { LastRun } from '../../store/result.ts';
import { readResult } from '../../store/result.ts';

const MOST_IDS = 10;

async function lastBuilds(out: string): Promise<LastRun['builds']> {
  const { result } = pathsIn(out);
  return existsSync(result) ? (await readResult(result)).builds : {};
}

/** The build that the folder's recording is of, if the last run tells. */
export async function recordedBuild(out: string): Promise<string | undefined> {
  return (await lastBuilds(out).catch(unlessDamaged))?.recorded;
}

/** `advice` says how to name the build where the last run does not tell. */
export async function lastBuild(out: string, role: keyof LastRun['builds'], advice: string): Promise<string> {
  const build = (await lastBuilds(out))[role];
  if (build !== undefined && !isHidden(build)) return build;
  throw new GuiripError('bad-option', `Nothing in ${out} says where the ${role} build is. ${advice}.`);
}

/** A finding of the last run in the folder, which may be a flaky or an unconfirmed one. */
export async function readFinding(out: string, id: string): Promise<Finding> {
  const { findings, flaky, unconfirmed } = await readResult(pathsIn(out).result);
  return findingIn([...findings, ...flaky, ...unconfirmed], id, out);
}

export function findingIn(known: readonly Finding[], id: string, out: string): Finding {
  const finding = known.find((one) => one.id === id.toLowerCase());
  if (finding) return finding;
  const ids = known.map((other) => other.id);
  const advice = ids.length > 0 ? `Give one of ${firstFew(ids, MOST_IDS).join(', ')}` : 'Run "guirip replay" first';
  throw new GuiripError('bad-option', `The last run, in ${pathsIn(out).result}, has no finding "${id}". ${advice}.`);
}
