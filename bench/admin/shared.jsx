import { Button, useNotify, useRecordContext, useResourceContext, useUpdate } from 'react-admin';

export const choicesOf = (names) => names.map((name) => ({ id: name, name }));
export const money = (amount) => `€${amount.toFixed(2)}`;

/** Gives a function that changes the record in context, and offers to undo that. */
export function useChange() {
  const record = useRecordContext();
  const resource = useResourceContext();
  const notify = useNotify();
  const [update] = useUpdate();
  return (data, message) =>
    update(
      resource,
      { id: record.id, data, previousData: record },
      { mutationMode: 'undoable', onSuccess: () => notify(message, { undoable: true }) },
    );
}

/** A button whose click does not open its row. */
export function RowButton({ label, onClick, disabled }) {
  const click = (event) => {
    event.stopPropagation();
    onClick();
  };
  return <Button label={label} onClick={click} disabled={disabled} />;
}
