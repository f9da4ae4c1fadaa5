import { collapse } from '../ripper/collapse.ts';
import { combinableEvents, groupsOf } from '../ripper/groups.ts';
import { generateRows, type RowCriterion } from '../src/criteria/index.ts';
import { chunks, groupBy, unique } from '../src/model/collections.ts';
import type { GuiEvent, Model } from '../src/model/gui.ts';
import { randomBelow, seededRandom } from '../src/model/random.ts';
import type { Row } from '../src/model/suite.ts';
import type { Ledger, Pair } from './ledger.ts';

const SIZES = {
  /** Up to so many events, each gets a test of its own; beyond, a load costs more than it is worth. */
  eventsTestedAlone: 24,
  eventsInPackedRow: 6,
  /** Up to so many, each pair also runs from the start state. */
  eventsPairedAlone: 5,
  /** Up to so many, all pairs come before the groups' triples. */
  eventsPairedFirst: 32,
  walkLength: 20,
  walksInRound: 4,
  walkRounds: 10,
  repairRounds: 3,
};

export interface Planning {
  /** The model as it stands, which grows while the plan is carried out. */
  model(): Model;
  /** Absent where nothing runs between the stages. */
  ledger?: Ledger;
  length: number;
  seed: number;
}

/** Each event once, and once more for each repeated row that it has at the start. */
export function eventRows(events: readonly GuiEvent[], modelSize: number): Row[] {
  const onEachRow = ({ id, rows = 1, path }: GuiEvent): string[] => Array(path.length > 0 ? 1 : rows).fill(id);
  const isPacked = ({ kind }: GuiEvent): boolean => modelSize > SIZES.eventsTestedAlone && kind !== 'terminal';
  const alone = events.filter((event) => !isPacked(event)).flatMap(onEachRow);
  // Events that one path leads to go together, which saves opening their dialog again and again.
  const packed = [...groupBy(events.filter(isPacked), ({ path }) => String(path)).values()].flat().flatMap(onEachRow);
  return [...chunks(packed, SIZES.eventsInPackedRow), ...alone.map((id) => [id])];
}

export function smokeRows(model: Model): Row[] {
  const combinable = new Set(combinableEvents(model).map(({ id }) => id));
  const edges = collapse(model).events.flatMap(({ id, follows }) => follows.map((next) => [id, next]));
  return edges.filter((edge) => edge.every((id) => combinable.has(id)));
}

/** The stages of work, in the order that finds most. Each is planned when the one before has run. */
export function* stages(planning: Planning): Generator<Row[]> {
  const { model, ledger, length, seed } = planning;
  const ids = (): string[] =>
    combinableEvents(model())
      .map(({ id }) => id)
      .filter((id) => !ledger?.isInfeasible(id));
  const rowsOver = (events: string[], criterion: RowCriterion, strength: number, positions = length): Row[] =>
    events.length === 0 || strength >= positions
      ? []
      : generateRows(events, { criterion, strength, length: positions, seed, effort: 'quick' });
  const groups = (): string[][] => groupsOf(model()).map((group) => group.filter((id) => !ledger?.isInfeasible(id)));

  function* pairs(events: () => string[]): Generator<Row[]> {
    yield rowsOver(events(), 't-star-cover', 2);
    for (let round = 0; ledger && round < SIZES.repairRounds; round++)
      yield rowsCovering(ledger.missingPairs(events()), round === 0 ? length : 3);
  }

  yield eventRows(model().events, model().events.length);
  yield afterSelecting(model(), length);
  if (ledger)
    yield model()
      .events.filter(({ id }) => !ledger.performed.has(id))
      .map(({ id }) => [id]);
  if (ids().length <= SIZES.eventsPairedAlone) yield smokeRows(model());

  const pairsFirst = ids().length <= SIZES.eventsPairedFirst;
  if (pairsFirst) yield* pairs(ids);
  else yield interleaved(groups().map((group) => rowsOver(group, 't-star-cover', 2)));
  yield interleaved(groups().map((group) => rowsOver(group, 't-cover', 3)));
  if (!pairsFirst) yield* pairs(ids);
  const reached = ledger?.statesReached ?? 0;
  // Up to one position more than there are events, an array needs no more rows than there are pairs.
  yield interleaved(groups().map((group) => rowsOver(group, 'covering-array', 2, Math.min(length, group.length + 1))));
  if (ledger) yield* walks(() => unique(groups().flat()), ledger, reached, seed);
}

/** Most commands of an editor do nothing until some text is selected. */
function afterSelecting(model: Model, length: number): Row[] {
  const events = combinableEvents(model);
  const commands = events.filter(
    ({ gesture, window }) => (gesture === 'click' || gesture === 'key') && !window.startsWith('dialog'),
  );
  const selections = events.filter(({ gesture, path }) => gesture === 'select-text' && path.length === 0);
  return selections.flatMap((selection) =>
    chunks(commands, Math.ceil(length / 2)).map((some) => some.flatMap(({ id }) => [selection.id, id])),
  );
}

/** Small groups get their rows in early, and no group waits for all the others. */
function interleaved(suites: Row[][]): Row[] {
  const placed = suites.flatMap((rows) => rows.map((row, index) => ({ row, index })));
  return placed.sort((a, b) => a.index - b.index).map(({ row }) => row);
}

/** Rows for the pairs that were lost to infeasible events, or that new events have brought. */
function rowsCovering(pairs: Pair[], length: number): Row[] {
  const rows: string[][] = [];
  for (const {
    events: [first, second],
    consecutive,
  } of pairs) {
    const piece = consecutive ? [first, second] : [first, second, second];
    const last = rows.at(-1);
    if (last && last.length + piece.length <= length) last.push(...piece);
    else rows.push(piece);
  }
  return rows;
}

function* walks(events: () => string[], ledger: Ledger, reachedBefore: number, seed: number): Generator<Row[]> {
  const random = seededRandom(seed);
  let reached = reachedBefore;
  for (let round = 0; round < SIZES.walkRounds && ledger.statesReached > reached && events().length > 1; round++) {
    reached = ledger.statesReached;
    const choices = events();
    const walk = (): Row =>
      Array.from({ length: SIZES.walkLength }, () => choices[randomBelow(choices.length, random)] ?? '');
    yield Array.from({ length: SIZES.walksInRound }, walk);
  }
}
