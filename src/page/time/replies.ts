import { getOrCreate } from '../../model/collections.ts';
import { realNow } from '../builtins.ts';
import { activity, background, giveUpOn, hold } from './activity.ts';
import { noteLoaded } from './brief-messages.ts';

const PATIENCE_MS = 8000;

/** A request that is sent again on each reply is a long poll once it has gone round this often, this long. */
const LONG_POLL = { rounds: 4, ms: 3000 };

interface PendingReply {
  key: string;
  deliver?: () => void;
}

/** Replies reach the app in the order of their requests, so that the network's whims decide nothing. */
const queue: PendingReply[] = [];

/** What came in the background. The app gets it only in a step that may have caused it. */
const inbox: (() => void)[] = [];

const chains = new Map<string, { rounds: number; since: number }>();
const delivered = new Set<string>();
let inboxOpen = false;

export function beginReplies(): void {
  chains.clear();
  delivered.clear();
  inboxOpen = false;
}

export function openInbox(): void {
  inboxOpen = true;
}

export function putInInbox(deliver: () => void): void {
  inbox.push(deliver);
}

/** Notes a request. Call the result, once its reply has come, with what hands the reply to the app. */
export function expectReply(key: string): (deliver: () => void) => void {
  activity.requests++;
  if (delivered.has(key)) {
    const chain = getOrCreate(chains, key, () => ({ rounds: 0, since: realNow() }));
    if (++chain.rounds >= LONG_POLL.rounds && realNow() - chain.since > LONG_POLL.ms) giveUpOn(key);
  }
  if (background.has(key)) return putInInbox;
  if (!key.startsWith('GET ')) openInbox();

  const reply: PendingReply = { key };
  queue.push(reply);
  const release = hold(PATIENCE_MS, () => {
    queue.splice(queue.indexOf(reply), 1);
    giveUpOn(key);
  });
  return (deliver): void => {
    if (queue.includes(reply)) reply.deliver = deliver;
    else putInInbox(deliver);
    release();
  };
}

/** Hands the app its next reply, if that has come. */
export function deliverReply(): boolean {
  const next = queue[0];
  if (!next?.deliver) return false;
  queue.shift();
  delivered.add(next.key);
  noteLoaded();
  next.deliver();
  return true;
}

export function deliverInbox(): boolean {
  const deliveries = inboxOpen ? inbox.splice(0) : [];
  inboxOpen = false;
  for (const deliver of deliveries) deliver();
  return deliveries.length > 0;
}
