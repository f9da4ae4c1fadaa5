import { GuiripError } from '../../src/model/errors.ts';

/** The code and message with which the call is refused. */
export function refusal(call: () => unknown) {
  try {
    call();
    return 'not refused';
  } catch (error) {
    if (error instanceof GuiripError) return `${error.code}: ${error.message}`;
    throw error;
  }
}
