import { isEqual } from 'es-toolkit/predicate';
import type { Runner } from '../../src/browser/runner.ts';
import type { Build } from '../../src/browser/targets/build.ts';
import { describeAction } from '../../src/model/action.ts';
import { isEffect, isWrite } from '../../src/model/state.ts';
import type { Trace } from '../../src/model/suite.ts';
import { templateOf } from '../../src/model/template.ts';
import { play } from './play.ts';
import { prefixOf } from './prefix.ts';

/** The test up to its first write, if it has one. */
export function upToFirstWrite(test: Trace): Trace | undefined {
  const taken = test.observations.findIndex(({ state }) => state.some(isWrite));
  return taken < 0 ? undefined : prefixOf(test, taken);
}

/**
 * Whether two builds are shown to have data of their own, so that their tests may run side by side. What a test
 * writes on the golden build must show on its last page there and not on the candidate, and must outlast a reset of
 * the candidate. No other test may run meanwhile.
 */
export async function haveSeparateData(
  writing: Trace,
  runner: Runner,
  golden: Build,
  candidate: Build,
): Promise<boolean> {
  const visit = { gesture: 'visit', value: writing.observations.at(-1)?.state[0]?.url } as const;
  const idsOn = (build: Build, keepsData: boolean): Promise<string[]> =>
    runner.run(build, { keepsData }, async (session) => {
      await session.take({ ...visit, event: '', label: describeAction(visit) });
      return session.view.observation.state.flatMap((widget) => (isEffect(widget) ? [] : templateOf(widget.id)));
    });
  const candidateClean = await idsOn(candidate, false);
  await runner.run(golden, {}, (session) => play(session, writing.steps, writing));
  const candidateAfterWrite = await idsOn(candidate, true);
  if (!isEqual(candidateAfterWrite, candidateClean)) return false;
  await idsOn(candidate, false);
  const goldenAfterWrite = await idsOn(golden, true);
  const goldenClean = new Set(await idsOn(golden, false));
  const written = goldenAfterWrite.filter((id) => !goldenClean.has(id));
  return written.length > 0 && !written.some((id) => candidateAfterWrite.includes(id));
}
