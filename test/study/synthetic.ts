import type { Matrix, MatrixTest, PlannedTest, Positions } from '../../src/model/matrix.ts';
import type { Row } from '../../src/model/suite.ts';

/** Says whether something shows after the last of these events. No events is the page load. */
export type Trigger = (ran: Row) => boolean;

export interface App {
  faults: Record<string, Trigger>;
  /** By default, a fault is reached at the load. */
  reach?: Record<string, Trigger>;
  code?: Record<string, Trigger>;
  isFeasible?: (event: string, ran: Row) => boolean;
}

export const names = (count: number) => Array.from({ length: count }, (_, index) => `e${index}`);
export const allPairs = (events: string[]) => events.flatMap((first) => events.map((second) => [first, second]));
export const endsWith =
  (...events: string[]): Trigger =>
  (ran) =>
    String(ran.slice(-events.length)) === String(events);
export const oneEach = (events: string[]) => Object.fromEntries(events.map((event) => [event, endsWith(event)]));

function positions(triggers: Record<string, Trigger>, ran: Row): Positions {
  const starts = [[], ...ran.map((_, index) => ran.slice(0, index + 1))];
  const firsts = Object.entries(triggers).map(([id, trigger]) => [id, starts.findIndex(trigger)] as const);
  return Object.fromEntries(firsts.filter(([, position]) => position >= 0));
}

/** Runs the tests on a made-up app. A load costs 4 steps and an event 1. */
export function matrixOf(events: string[], planned: PlannedTest[], app: App): Matrix {
  const { faults, reach, code = {}, isFeasible = () => true } = app;
  const tests = planned.map((test): MatrixTest => {
    const ran: string[] = [];
    for (const event of test.row) if (isFeasible(event, ran)) ran.push(event);
    const items = positions(code, ran);
    return {
      ...test,
      ran,
      costs: [4, ...ran.map((_, index) => 5 + index)],
      reached: reach ? positions(reach, ran) : Object.fromEntries(Object.keys(faults).map((id) => [id, 0])),
      killed: positions(faults, ran),
      covered: { statement: items, decision: items, 'modified-condition': {} },
    };
  });
  const items = Object.keys(code).length;
  return {
    events,
    faults: Object.keys(faults).map((id) => ({ id, label: id })),
    totals: { statement: items, decision: items, 'modified-condition': 0 },
    tests,
  };
}
