import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { z } from 'zod';
import type { DeviceProgress } from '../../../replayer/record/device-recorder.ts';
import type { PlanPosition } from '../../../replayer/record/suite-recorder.ts';
import type { RipProgress } from '../../../ripper/explore/explorer.ts';
import type { Digests } from '../../browser/network/served-files.ts';
import type { ChangeCoverage } from '../../model/change.ts';
import { GuiripError } from '../../model/errors.ts';
import type { Result } from '../../model/finding.ts';
import type { SuiteKind } from '../../model/matrix.ts';
import type { Recording, Row } from '../../model/suite.ts';
import { writeAtomically } from '../../store/disk.ts';
import { readRecording, writeRecording, writeResult } from '../../store/index.ts';
import { pathsIn, type Resumable, unfinishedPathsIn } from '../../store/paths.ts';
import { StoredFile } from '../../store/stored-file.ts';

/** Saving may take this share of a run, so that a long one does not spend ever more of its time on it. */
const SAVING_SHARE = 0.05;

export interface FaultSample {
  /** The ids of the mutants, in the order in which they are tried. */
  ids: string[];
  /** For each fault that is judged, the tests that killed it and after how many steps. */
  kills: Record<string, Record<number, number>>;
}

export interface StudyProgress {
  events: string[];
  /** The kind of each test of the recording. */
  kinds: SuiteKind[];
  /** For all tests, and for the covers alone. */
  samples: Record<'pool' | 'covers', FaultSample>;
  notes: string[];
}

/** How far a command has got. */
export interface Checkpoint {
  rip?: RipProgress;
  plan?: PlanPosition;
  devices?: DeviceProgress;
  /** The timing tests that are done. */
  timing?: string[];
  /** The user's rows that did not run before the plan. */
  unrun?: readonly Row[];
  /** The tests that showed nothing new on this version of the candidate. */
  passed?: { candidate: string; served: Digests; tests: number[]; changes?: ChangeCoverage[] };
  /** The scripts and styles that the golden build has served. */
  goldenCode?: Digests;
  study?: StudyProgress;
  /** The tests and masks so far. */
  recording?: Recording;
  /** The result so far. It is stored as the folder's result, and is not read back. */
  result?: Result;
}

/** A checkpoint is read only by the job and version with the same key, so the rest needs no schema. */
const fileSchema = z.looseObject({ key: z.string(), tests: z.int().optional() });

export function digestOf(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 16);
}

/** Keeps a command's progress on disk, so that the same command can go on where it was stopped. */
export class Checkpoints {
  private nextAt = 0;
  private readonly paths: ReturnType<typeof unfinishedPathsIn>;

  constructor(
    private readonly folder: string,
    command: Resumable,
    private readonly key: string,
    private readonly goldenCode: () => Digests | undefined,
  ) {
    this.paths = unfinishedPathsIn(folder, command);
  }

  /** What the same job left, if anything. Another job's progress is dropped. */
  async load(): Promise<Checkpoint | undefined> {
    const found = await this.read().catch((error) => {
      if (!(error instanceof GuiripError)) throw error;
      throw new GuiripError(
        'bad-file',
        `${this.paths.progress} is damaged, or is of another version. Delete it to start anew.`,
      );
    });
    if (!found) await rm(this.paths.progress, { force: true });
    return found;
  }

  /** `make` is called only when it is time to save. */
  async save(make: () => Checkpoint): Promise<void> {
    const begun = performance.now();
    if (begun < this.nextAt) return;
    const { recording, result, ...rest } = make();
    // The recording only grows, so it goes first: the progress says how much of it counts.
    if (recording) await writeRecording(this.paths.recording, recording);
    const { header } = new StoredFile(this.paths.progress, 'progress');
    await writeAtomically(
      this.paths.progress,
      JSON.stringify({
        ...header,
        key: this.key,
        tests: recording?.tests.length,
        goldenCode: this.goldenCode(),
        ...rest,
      }),
    );
    if (result) await writeResult(pathsIn(this.folder).result, result);
    this.nextAt = begun + (performance.now() - begun) / SAVING_SHARE;
  }

  private async read(): Promise<Checkpoint | undefined> {
    if (!existsSync(this.paths.progress)) return undefined;
    const { key, tests, ...rest } = await new StoredFile(this.paths.progress, 'progress').readJson(fileSchema);
    if (key !== this.key) return undefined;
    const recording = tests === undefined ? undefined : await readRecording(this.paths.recording);
    return { ...rest, recording: recording && { ...recording, tests: recording.tests.slice(0, tests) } };
  }
}
