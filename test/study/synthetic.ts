import { generateRows } from '../../src/criteria/index.ts';
import type { Matrix, MatrixTest, Positions, SuiteKind } from '../../src/model/matrix.ts';
import type { Row } from '../../src/model/suite.ts';
import { planPool, StepShares } from '../../src/study/index.ts';

/** Says whether something shows after the last of these events. No events is the page load. */
export type Trigger = (ran: Row) => boolean;

export interface App {
  faults: Record<string, Trigger>;
  /** By default, a fault is reached at the load. */
  reach?: Record<string, Trigger>;
  /** An item with the id of a fault is the entry of its function. */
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

/** A pool over events that all follow each other, in which each kind gets the steps. There are no steered walks. */
export function poolOf(events: string[], steps: number, groups: string[][] = []) {
  const { rows } = planPool({
    follows: new Map(events.map((event) => [event, events])),
    groups: groups.map((members) => ({ name: String(members), events: members })),
    groupPairs: groups.flatMap((members) =>
      generateRows(members, { criterion: 't-cover', strength: 2, length: 10, seed: 1 }),
    ),
    seed: 1,
  });
  const shares = new StepShares({ ...rows, 'steered walks': [] }, steps);
  const pool: { kind: SuiteKind; row: Row }[] = [];
  for (let round = shares.next(); round.length > 0; round = shares.next()) {
    for (const { kind, index } of round) {
      pool.push({ kind, row: rows[kind][index] });
      shares.charge(kind, rows[kind][index].length);
    }
  }
  return pool;
}

/** Runs the tests on a made-up app. A load costs 4 steps and an event 1. */
export function matrixOf(events: string[], planned: { kind: SuiteKind; row: Row }[], app: App): Matrix {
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
    faults: Object.keys(faults).map((id) => ({ id, label: id, entry: id })),
    totals: { statement: items, decision: items, 'modified-condition': 0 },
    tests,
  };
}
