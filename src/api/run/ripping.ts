import { checkOverrides } from '../../../replayer/plan/inputs/page-rows.ts';
import { requireStart } from '../../../ripper/explore/blocked-start.ts';
import { requireWayIn } from '../../../ripper/explore/dead-ends.ts';
import { Explorer } from '../../../ripper/explore/explorer.ts';
import { ModelBuilder } from '../../../ripper/explore/model-builder.ts';
import { checkNames } from '../../../ripper/graph/guidance.ts';
import type { Runner } from '../../browser/runner.ts';
import type { Build } from '../../browser/targets/build.ts';
import type { Budget } from '../../model/budget.ts';
import type { Model } from '../../model/gui.ts';
import type { Job } from './job.ts';

/** Rips the build within the budget, or takes up a model that was ripped before. */
export async function ripped(job: Job, build: Build, budget: Budget, given?: Model): Promise<Explorer> {
  const explorer = await explorerOf(job, build, given);
  if (explorer.start) await explore(job, explorer, budget);
  checkModel(job, explorer);
  return explorer;
}

/** One that has seen the start page, unless there is a model already. */
export async function explorerOf(
  job: Job,
  build: Build,
  given?: Model,
  runner: Runner = job.workers,
): Promise<Explorer> {
  const { rip: ripProgress, plan } = job.earlier ?? {};
  const model = ripProgress?.model ?? given;
  const modelBuilder = new ModelBuilder(job.config, model, job.given);
  const explorer = new Explorer({ runner, build, modelBuilder });
  for (const key of model?.background ?? []) job.workers.shared.background.add(key);
  if (ripProgress) explorer.resume(ripProgress);
  if (given || plan) return explorer;
  reportRip(job, explorer);
  await explorer.begin();
  await requireStart(explorer);
  return explorer;
}

/** Takes walks for the model alone. */
export async function explore(job: Job, explorer: Explorer, budget: Budget): Promise<void> {
  while (explorer.waiting > 0 && !budget.spent) {
    await explorer.walk(budget);
    await job.events.reach('checkpoint', () => ({ rip: explorer.bookmark() }));
    reportRip(job, explorer);
  }
  explorer.adoptUntried();
  requireWayIn(explorer);
}

/** Refuses a name in the config that fits nothing that has been seen. */
export function checkModel(job: Job, explorer: Explorer): void {
  const model = explorer.model();
  checkNames(model, job.config, explorer.learner.frontier.waiting.keys());
  checkOverrides(model, job.config.fields);
}

function reportRip(job: Job, { ripContext, waiting }: Explorer): void {
  job.report('rip', ripContext.modelBuilder.events.size, waiting);
}
