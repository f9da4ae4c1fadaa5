import type { Figures } from '../../model/study.ts';
import type { Observations } from '../converge.ts';
import { inWords } from '../figures.ts';

export function convergence(byExperiment: Record<string, Observations | undefined>): Figures {
  const experiments = Object.entries(byExperiment).flatMap(([name, observed]) =>
    observed?.series.some((values) => values.length > 0) ? [{ name, ...observed }] : [],
  );
  const unsettled = experiments.filter(({ converged }) => !converged).map(({ name }) => name);
  const most = inWords(Math.max(...experiments.map(({ draws }) => draws)));
  return {
    table: {
      columns: ['experiment', 'draws', 'converged'],
      rows: experiments.map(({ name, draws, converged }) => [name, draws, converged ? 'yes' : 'no']),
    },
    plot: { kind: 'bar', x: 'experiment', y: 'draws', series: 'converged' },
    advice:
      unsettled.length > 0
        ? `Some quartile was still moving after ${most} draws for ${unsettled.join(' and ')}. Read those boxes as approximate.`
        : `All quartiles had settled after at most ${most} draws. Sharper figures need a larger pool or more faults, not more draws.`,
  };
}
