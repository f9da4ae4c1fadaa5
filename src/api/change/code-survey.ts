import { sortBy } from 'es-toolkit/array';
import { play } from '../../../replayer/record/play.ts';
import { codeMapOf, touchOf } from '../../../ripper/aim/code-map.ts';
import { CodeRuns } from '../../../ripper/aim/code-runs.ts';
import type { Build } from '../../browser/targets/build.ts';
import type { CodeFile } from '../../change/build-code.ts';
import { keyOfSource } from '../../change/stamps.ts';
import { ComparerThread } from '../../change/thread.ts';
import type { Budget } from '../../model/budget.ts';
import type { CodeMap } from '../../model/change.ts';
import type { Model } from '../../model/gui.ts';
import type { RecordedTest } from '../../model/suite.ts';
import type { Job } from '../run/job.ts';
import { ProbingRewriter } from './probing.ts';
import { fetchNamed, ServedCode } from './served-code.ts';

/** Reads the code of a build that is alone: the one that `record` runs on, or the candidate of `replay`. */
export class CodeSurvey {
  private readonly code: ServedCode;

  /** It must be made before a test has loaded the build. */
  constructor(
    private readonly job: Job,
    private readonly build: Build,
  ) {
    this.code = new ServedCode(build, job.versions.filesOf(build), 'golden', job.workers);
  }

  /** Takes each event once more, with probes. The tests themselves stay as the build was served. */
  async mapOf(
    tests: readonly RecordedTest[],
    { events }: Model,
    earlier: CodeMap,
    budget: Budget,
  ): Promise<CodeMap | undefined> {
    if (budget.spent) return undefined;
    await using thread = new ComparerThread();
    await this.code.collect();
    const files = this.code.takeCollected();
    await this.code.handTo(thread, files);
    const { probes, functionKeys: keys } = (files.length > 0 && (await thread.call('survey'))) || {};
    if (!probes?.size || !keys) return undefined;
    const rewriter = new ProbingRewriter(this.code, probes, []);
    const sessions = firstPerformances(tests).map((test) =>
      this.job.workers.run(this.build, { rewriter, budget, replies: test.replies }, async (session) => {
        await play(session, test.steps, test, budget);
        return session;
      }),
    );
    const runs = new CodeRuns();
    for (const session of await Promise.all(sessions))
      if (session)
        runs.note(
          session.steps.map(({ event }) => event),
          session.views,
          () => false,
        );
    return codeMapOf({ scripts: [...probes.keys()], events, runs, keys }, earlier);
  }

  /** The tests whose events ran functions that the build no longer has, those that touch most first. */
  async touching(tests: readonly RecordedTest[], map: CodeMap): Promise<RecordedTest[]> {
    await this.code.collect();
    const isNew = ({ kind, text }: CodeFile): boolean =>
      kind === 'document' || (kind === 'script' && !map.scripts.includes(keyOfSource(text)));
    await using thread = new ComparerThread();
    await this.code.handTo(thread, this.code.takeCollected().filter(isNew));
    await fetchNamed([this.code], thread, this.job.budget, ({ kind }) => kind === 'script');
    const touch = touchOf(map, [...((await thread.call('survey'))?.functionKeys.values() ?? [])]);
    const scored = tests
      .map((test) => ({ test, score: touch(test.steps.map(({ event }) => event)) }))
      .filter(({ score }) => score > 0);
    return sortBy(scored, [({ score }): number => -score]).map(({ test }) => test);
  }
}

/** The tests that perform an event for the first time, each up to the last such step. */
function firstPerformances(tests: readonly RecordedTest[]): RecordedTest[] {
  const seen = new Set<string>();
  return tests.flatMap((test) => {
    const length = test.steps.map(({ event }) => !seen.has(event) && Boolean(seen.add(event))).lastIndexOf(true) + 1;
    return length > 0 ? { ...test, steps: test.steps.slice(0, length) } : [];
  });
}
