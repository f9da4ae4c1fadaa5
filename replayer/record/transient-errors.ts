import { chunk } from 'es-toolkit/array';
import { failedAlone } from '../../oracles/index.ts';
import type { Runner } from '../../src/browser/runner.ts';
import type { Build } from '../../src/browser/targets/build.ts';
import type { Budget } from '../../src/model/budget.ts';
import type { RecordedTest, Trace } from '../../src/model/suite.ts';
import { play } from './play.ts';
import { cutShort } from './prefix.ts';

/** Tests are checked in chunks of this fixed size, so that the number of workers does not change the result. */
const AT_ONCE = 12;

/** Whether the server failed at a step of the run, and not at that of the other. */
export function hadTransientError({ observations }: Trace, other: Trace): boolean {
  return observations.some((observation, index) => failedAlone(observation, other.observations[index] ?? observation));
}

/** Keeps a transient error of the golden build out of its recording, which all later builds would differ from. */
export class TransientErrors {
  /** Errors that came again, and so are the build's own. */
  private readonly lasting = new Set<string>();

  constructor(
    private readonly runner: Runner,
    private readonly golden: Build,
    private readonly budget: Budget,
  ) {}

  /** Changes the tests in place, and gives those that it has changed. */
  async retake(tests: readonly RecordedTest[]): Promise<RecordedTest[]> {
    const mended: RecordedTest[] = [];
    for (const some of chunk(tests, AT_ONCE)) {
      const doubtful = some.filter((test) => serverErrorsIn(test).some((error) => !this.lasting.has(error)));
      const outcomes = await Promise.all(doubtful.map((test) => this.takeAgain(test)));
      mended.push(...doubtful.filter((_, index) => outcomes[index] === 'mended'));
    }
    return mended;
  }

  private async takeAgain(test: RecordedTest): Promise<'mended' | 'kept'> {
    const { runner, golden, budget } = this;
    const again = await runner.run(golden, { budget }, (session) => play(session, test.steps, test));
    if (again && hadTransientError(test, again)) {
      Object.assign(test, cutShort({ ...test, ...again, steps: test.steps }, again.steps.length));
      return 'mended';
    }
    if (again) for (const error of serverErrorsIn(test)) this.lasting.add(error);
    return 'kept';
  }
}

function serverErrorsIn({ observations }: Trace): string[] {
  return observations.flatMap(({ crashes }) =>
    crashes.flatMap(({ kind, message }) => (kind === 'server error' ? message : [])),
  );
}
