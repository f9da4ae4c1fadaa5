import type { Explorer } from '../../ripper/explore/explorer.ts';
import { EventNames } from '../../src/config/event-names.ts';
import type { Budget } from '../../src/model/budget.ts';
import { assignment, assignmentIn } from '../../src/model/fields.ts';
import { visit } from '../../src/model/gestures/visit.ts';
import type { Row } from '../../src/model/suite.ts';
import type { Recorded } from './recorder.ts';
import { Recorder } from './recorder.ts';

/**
 * Records a row of the user's before there is a model, by finding each of its names on the page. Gives nothing where a
 * name is not there, or stands for several events: the row then needs the model.
 */
export async function recordAsWritten(written: Row, explorer: Explorer, budget: Budget): Promise<Recorded | undefined> {
  const { runner, build } = explorer.ripContext;
  const names = new EventNames(runner.config.events);
  const model = explorer.model();
  const { entries } = runner.config;
  const goesTo = entries.find((path) => names.among([visit.words('', path)], written[0] ?? '').length > 0);
  return runner.run(build, { actions: true, learn: true, budget, goesTo }, async (session) => {
    const modelBuilder = explorer.ripContext.modelBuilder.copy();
    const recorder = new Recorder(session, modelBuilder, model);
    const row: string[] = [];
    for (const item of written) {
      const { event: name = item, block } = assignmentIn(item) ?? {};
      modelBuilder.meet(session.view);
      const shown = [...modelBuilder.actionsOf(session.view)];
      const among = (some: typeof shown): string[] =>
        names.among(
          some.map(([id]) => id),
          name,
        );
      const sure = among(shown.filter(([, { speculative }]) => !speculative));
      const [id, ...others] = sure.length > 0 ? sure : among(shown);
      if (id === undefined || others.length > 0) return undefined;
      const { ran } = await recorder.perform([block ? assignment(id, block) : id], 0, () => true);
      if (ran.length === 0 || session.view.blocked) return undefined;
      row.push(...ran);
    }
    return { test: { row, ran: row, ...session.trace() }, session };
  });
}
