import type { VNode } from 'preact';
import type { GuiEvent } from '../../../model/gui.ts';
import { identityOf } from '../../../model/identity.ts';
import { quote } from '../../../model/text.ts';

/** Without the window or page that heads its card or frame. */
export function nameWithin({ id }: GuiEvent, within?: string): string {
  const ending = [` in ${within}`, ` on ${within}`].find((each) => id.endsWith(each));
  return within && ending ? id.slice(0, -ending.length) : id;
}

/** The widget's own words stand out. */
export function EventName({ event, within }: { event: GuiEvent; within?: string }): VNode {
  const name = nameWithin(event, within);
  const own = identityOf(event.widget).name;
  const words = own && name.includes(quote(own)) ? quote(own) : name;
  const start = name.indexOf(words);
  return (
    <>
      {name.slice(0, start)}
      <b>{words}</b>
      {name.slice(start + words.length)}
    </>
  );
}
