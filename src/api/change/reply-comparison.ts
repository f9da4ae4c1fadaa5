import { uniq } from 'es-toolkit/array';
import type { Workers } from '../../browser/pool/workers.ts';
import { urlOn } from '../../browser/targets/build.ts';
import type { Side } from '../../change/comparer.ts';
import type { Sides } from '../../change/functions.ts';
import { differingPieces, hintsOfReply } from '../../change/replies.ts';
import { Budget } from '../../model/budget.ts';
import type { ChangeCoverage, ChangeTarget } from '../../model/change.ts';
import { getOrCreate, groupBy, inTurns } from '../../model/collections.ts';
import { relativeUrl, routeOf } from '../../model/template.ts';
import { fetchSafely } from './safe-requests.ts';
import type { ServedCode } from './served-code.ts';

/** One pass asks for so many addresses, for as long as this share of the budget lasts. */
const PASS = { addresses: 200, share: 0.015 };

type Texts = Map<string, string>;

/** Finds the addresses at which the two servers answer differently. They are relative, as the page's links are. */
export class ReplyComparison {
  readonly targets: ChangeTarget[] = [];
  private readonly changed: string[] = [];
  private readonly unseen: string[] = [];
  private readonly done = new Set<string>();
  /** A footer that differs on every page is one change. */
  private readonly pieces = new Set<string>();

  constructor(
    private readonly code: Sides<ServedCode>,
    private readonly workers: Workers,
    private readonly budget: Budget,
  ) {}

  takeUnseenPages(): string[] {
    return this.unseen.splice(0);
  }

  coverage(): ChangeCoverage[] {
    // A test that the golden build has answered asks the candidate too, whatever that answers.
    const got = this.repliesOf('golden');
    return this.changed.map((address) => ({ kind: 'reply', file: address, ran: got.has(address) }));
  }

  /** Asks again for what tests got differently, and for the first time where `links` lead. No test may be running. */
  async compare(links: () => string[]): Promise<void> {
    const { workers, code } = this;
    const { reset, backend } = workers.config;
    // Without a reset, each server has what its own tests wrote.
    if (backend === 'recorded' || (!reset && workers.hasWritten(code.golden.build))) return;
    const seen = { golden: this.repliesOf('golden'), candidate: this.repliesOf('candidate') };
    const isFresh = (address: string): boolean => !this.done.has(address) && address.startsWith('/');
    const suspects = [...seen.golden.keys()].filter((address) => isFresh(address) && this.isNews(address, [seen]));
    const linked = this.askable(links().filter(isFresh), seen.golden);
    const first = await this.ask([...suspects, ...linked].slice(0, PASS.addresses));
    const differing = [...first.golden.keys()].filter((address) => this.isNews(address, [first]));
    for (const address of first.candidate.keys()) this.done.add(address);
    const second = await this.ask(differing);
    for (const address of differing) {
      const pieces = this.newPieces(address, [first, second]);
      if (pieces.length === 0) continue;
      for (const piece of pieces) this.pieces.add(piece);
      this.changed.push(workers.shared.secrets.hide(address));
      this.targets.push({ sites: [], newSites: [], near: new Map(), hints: hintsOfReply(address, pieces) });
      if (!seen.golden.has(address)) this.unseen.push(address);
    }
  }

  /** Where a server renders the pages: other records of a route that a test has read. Any other link may act on something. */
  private askable(links: readonly string[], seen: Texts): string[] {
    const { replies, build } = this.code.golden;
    const pages = [...replies.values()].filter(({ kind }) => kind === 'document');
    if (uniq(pages.map(({ text }) => text)).length < 2) return [];
    const routes = new Set(pages.map(({ url }) => routeOf(relativeUrl(url, build.instances[0].home))));
    const fitting = links.filter((link) => !seen.has(link) && routes.has(routeOf(link)));
    return inTurns([...groupBy(fitting, routeOf).values()]);
  }

  private isNews(address: string, answers: readonly Sides<Texts>[]): boolean {
    return this.newPieces(address, answers).length > 0;
  }

  private newPieces(address: string, answers: readonly Sides<Texts>[]): string[] {
    const repliesOf = (side: Side): { texts: string[]; origins: string[] } => ({
      texts: answers.flatMap((answer) => answer[side].get(address) ?? []),
      origins: this.code[side].build.instances.map(({ origin }) => origin),
    });
    const [golden, candidate] = [repliesOf('golden'), repliesOf('candidate')];
    if ([golden, candidate].some(({ texts }) => texts.length < answers.length)) return [];
    return differingPieces({ golden, candidate }).filter((piece) => !this.pieces.has(piece));
  }

  private repliesOf(side: Side): Texts {
    const { replies, build } = this.code[side];
    return new Map(
      [...replies].flatMap(([url, { text }]) =>
        text === undefined ? [] : [[relativeUrl(url, build.instances[0].home), text]],
      ),
    );
  }

  private async ask(addresses: readonly string[]): Promise<Sides<Texts>> {
    const golden = await this.askOf('golden', addresses, this.budget.share(PASS.share));
    const candidate = await this.askOf('candidate', [...golden.keys()], this.budget);
    // No success is an answer too.
    for (const address of this.budget.spent ? [] : golden.keys()) getOrCreate(candidate, address, () => '');
    return { golden, candidate };
  }

  private async askOf(side: Side, addresses: readonly string[], budget: Budget): Promise<Texts> {
    if (addresses.length === 0) return new Map();
    const { workers } = this;
    const ms = budget.leftMs;
    return workers.run(this.code[side].build, { bare: true, impatient: true }, async (session) => {
      const urls = addresses.map((address) => urlOn(session.instance, address));
      const texts = await fetchSafely(urls, session, workers.config, new Budget(ms));
      return new Map(
        addresses.flatMap((address, index) => {
          const text = texts.get(urls[index] ?? '');
          return text === undefined ? [] : [[address, text]];
        }),
      );
    });
  }
}
