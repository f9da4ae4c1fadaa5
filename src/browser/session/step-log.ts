import type { BrowserContext, Dialog, Page, Request, Response } from '@playwright/test';
import { getOrCreate } from '../../model/collections.ts';
import { type Crash, effectWidget, type Widget } from '../../model/state.ts';
import { relativeUrl, TYPED_WORDS, withoutBuildStamp } from '../../model/template.ts';
import { HARMS_ACCOUNT } from '../../safety/harm.ts';
import { saysEndAccount } from '../../safety/words.ts';
import { unlessGone } from '../closing.ts';
import type { Driver } from '../driver.ts';
import { Disruptions, isOwnFailure } from '../network/disruptions.ts';
import type { Health } from '../network/health.ts';
import { HttpCache } from '../network/http-cache.ts';
import type { StepRules } from '../network/policy.ts';
import { LOAD_RULES } from '../network/policy.ts';
import type { Instance } from '../targets/build.ts';
import { downloadEffect, requestEffect } from './effects.ts';
import type { PendingWork } from './pending-work.ts';
import { Refusals } from './refusals.ts';

const PATIENCE_MS = { resource: 10_000, downloadStart: 3000, download: 20_000 };
const RESOURCES = new Set(['script', 'stylesheet', 'image', 'font']);
const DOWNLOAD_START = 'download start';

/** A chart that resizes itself makes the browser say this, and nothing is wrong. */
const HARMLESS_ERROR = /^ResizeObserver loop/;

/** A dialog goes with the page that navigates, and a download with the context that closes. */
function unlessWithdrawn(error: unknown): undefined {
  return error instanceof Error && /No dialog is showing|canceled|ENOENT/.test(error.message)
    ? undefined
    : unlessGone(error);
}

/** What the browser reports of one step, beside the page's state. */
export class StepLog {
  effects: Widget[] = [];
  crashes: Crash[] = [];
  /** Its `fetch` and XHR calls, by method and address. */
  calls: string[] = [];
  readonly disruptions = new Disruptions();
  readonly refusals = new Refusals();
  readonly cache = new HttpCache();
  /** Whether a request of the step was answered with 401. */
  denied = false;
  /** How many the context has sent in all its tests. */
  requests = 0;
  step: StepRules = LOAD_RULES;
  /** Whether the user has agreed to a question, and the app has not yet sent a write that acts on it. */
  isConfirmed = false;
  private downloads = { begun: 0, awaited: 0 };
  private readonly workerScripts = new Map<string, Request[]>();
  private readonly unansweredPages = new Set<Request>();
  private readonly answeredPages = new WeakSet<Request>();

  constructor(
    context: BrowserContext,
    private readonly instance: Instance,
    private readonly pending: PendingWork,
    readonly health: Health,
    private readonly driver: Pick<Driver, 'networkFailureOf'>,
  ) {
    context.on('request', (request) => this.onRequest(request));
    context.on('response', (response) => this.onResponse(response));
    context.on('requestfinished', (request) => pending.release(request));
    context.on('requestfailed', (request) => this.onFailure(request));
    context.on('weberror', (webError) => this.onError(webError.error()));
    context.on('dialog', (dialog) => void this.answer(dialog).catch(unlessWithdrawn));
    context.on('page', (page) => this.watchDownloads(page));
  }

  /** While a navigation waits for the server, the page answers no call. That is no hang. */
  get awaitsServer(): boolean {
    return this.unansweredPages.size > 0;
  }

  /** After an "Are you sure?" even a GET may write, and must not be sent again. */
  get hasAskedToConfirm(): boolean {
    return this.effects.some(({ name }) => name === 'confirm');
  }

  begin(step: StepRules): void {
    this.refusals.begin();
    this.disruptions.beginStep(step.disruption);
    Object.assign(this, {
      effects: [],
      crashes: [],
      calls: [],
      denied: false,
      step,
      isConfirmed: false,
      downloads: { begun: 0, awaited: 0 },
    });
  }

  /** Makes the step wait until so many downloads have begun. */
  expectDownloads(count: number): void {
    if (count <= Math.max(this.downloads.begun, this.downloads.awaited)) return;
    this.downloads.awaited = count;
    this.pending.hold(DOWNLOAD_START, PATIENCE_MS.downloadStart);
  }

  /** Playwright reports that a shared worker's script is asked for, and never that it has come. */
  noteWorkerScript(url: string): void {
    for (const request of this.workerScripts.get(url) ?? []) this.pending.release(request);
    this.workerScripts.delete(url);
  }

  private onRequest(request: Request): void {
    this.requests++;
    // The browser asks for a worker's script itself, without the headers that a page adds.
    const startsWorker = request.resourceType() === 'script' && !request.headers()['user-agent'];
    const isInline = startsWorker && !request.url().startsWith('http');
    if (RESOURCES.has(request.resourceType()) && !isInline) this.pending.hold(request, PATIENCE_MS.resource);
    if (startsWorker && !isInline) getOrCreate(this.workerScripts, request.url(), (): Request[] => []).push(request);
    if (request.isNavigationRequest()) this.unansweredPages.add(request);
    const effect = requestEffect(request, this.instance);
    if (effect) this.effects.push(effect);
  }

  private onResponse(response: Response): void {
    if (isOwnFailure(response.headers())) return;
    const request = response.request();
    this.health.noteResponse(response);
    this.cache.noteResponse(response);
    if (!this.hasAskedToConfirm) this.instance.noteServed?.(response);
    if (this.unansweredPages.delete(request) && response.status() === 200) {
      this.answeredPages.add(request);
      this.refusals.noteLoad();
    }
    const own = request.url().startsWith(`${this.instance.origin}/`);
    if (response.status() < 400 || !(own || ['fetch', 'xhr'].includes(request.resourceType()))) return;
    this.denied ||= response.status() === 401;
    if (response.status() < 500) return;
    const address = own ? relativeUrl(request.url(), this.instance.home) : new URL(request.url()).pathname;
    this.crashes.push({
      kind: 'server error',
      message: `${response.status()} for ${request.method()} ${withoutBuildStamp(address)}`,
    });
  }

  private onFailure(request: Request): void {
    const cause = request.failure()?.errorText ?? '';
    const failure = this.driver.networkFailureOf(cause);
    // A page that was answered and then not shown has turned into a download.
    if (this.answeredPages.has(request) && failure === 'aborted') this.expectDownloads(1);
    if (failure === 'unreachable') this.health.noteUnreachable(request, cause);
    this.unansweredPages.delete(request);
    this.pending.release(request);
  }

  private onError({ name, message, stack }: Error): void {
    if (HARMLESS_ERROR.test(message)) return;
    const local = (text: string): string =>
      text.replace(/https?:\/\/[^\s'"():]+(:\d+\/[^\s'"():]*)?/g, (url) => relativeUrl(url, this.instance.home));
    this.crashes.push({
      kind: 'exception',
      message: local(name ? `${name}: ${message}` : message),
      ...(stack ? { stack: local(stack) } : {}),
    });
  }

  private answer(dialog: Dialog): Promise<void> {
    if (dialog.type() === 'beforeunload') return dialog.accept();
    this.effects.push(effectWidget('native dialog', dialog.type(), dialog.message()));
    if (dialog.type() === 'alert') return dialog.accept();
    const isHarmful = !this.step.isAllowed && saysEndAccount(dialog.message());
    if (isHarmful) this.refusals.note(HARMS_ACCOUNT);
    if (isHarmful || this.step.dismisses) return dialog.dismiss();
    this.isConfirmed = dialog.type() === 'confirm';
    return dialog.accept(TYPED_WORDS[0]);
  }

  private watchDownloads(page: Page): void {
    page.on('download', (download) => {
      this.pending.hold(download, PATIENCE_MS.download);
      if (++this.downloads.begun >= this.downloads.awaited) this.pending.release(DOWNLOAD_START);
      const { effects } = this;
      void downloadEffect(download)
        .then((effect) => effects.push(effect), unlessWithdrawn)
        .finally(() => this.pending.release(download));
    });
  }
}
