import { Tab, Tabs, Typography } from '@mui/material';
import {
  AutocompleteInput,
  Create,
  Datagrid,
  DateInput,
  Edit,
  FunctionField,
  List,
  ReferenceField,
  ReferenceInput,
  required,
  SelectInput,
  SimpleForm,
  TextField,
  TextInput,
  useListContext,
  useNotify,
  useRecordContext,
  useRedirect,
} from 'react-admin';
import { addDays, daysBetween, TODAY } from './data.js';
import { money, RowButton, useChange } from './shared.jsx';

const LOAN_DAYS = 21;
const MOST_RENEWALS = 2;
const FINE_A_DAY = 0.25;

export const fineOf = ({ due }) => Math.max(daysBetween(due, TODAY), 0) * FINE_A_DAY;

const notPast = (due) => (due < TODAY ? 'Must not be in the past' : undefined);
const bookChoice = ({ title, copies }) => `${title} (${copies})`;
const lent = (loan) => ({ ...loan, renewals: 0, returned: false });

function OpenLoanActions({ loan }) {
  const change = useChange();
  const renew = () => change({ due: addDays(loan.due, LOAN_DAYS), renewals: loan.renewals + 1 }, 'Loan renewed');
  const takeBack = () => change({ returned: true }, `Returned, with a fine of ${money(fineOf(loan))}`);
  return (
    <>
      <RowButton label="Renew" onClick={renew} disabled={loan.renewals >= MOST_RENEWALS} />
      <RowButton label="Return" onClick={takeBack} />
    </>
  );
}

function ReopenButton() {
  const change = useChange();
  return <RowButton label="Reopen" onClick={() => change({ returned: false }, 'Loan reopened')} />;
}

function LoanTabs() {
  const { filterValues, setFilters } = useListContext();
  return (
    <Tabs value={Boolean(filterValues.returned)} onChange={(_, returned) => setFilters({ returned })}>
      <Tab label="Open" value={false} />
      <Tab label="Returned" value={true} />
    </Tabs>
  );
}

const LoanList = () => (
  <List filterDefaultValues={{ returned: false }} sort={{ field: 'due', order: 'ASC' }} exporter={false}>
    <LoanTabs />
    <Datagrid>
      <ReferenceField source="bookId" reference="books" link={false} />
      <ReferenceField source="memberId" reference="members" link="show" />
      <TextField source="due" />
      <FunctionField
        label="Actions"
        render={(loan) => (loan.returned ? <ReopenButton /> : <OpenLoanActions loan={loan} />)}
      />
    </Datagrid>
  </List>
);

function Fine() {
  const loan = useRecordContext();
  return <Typography gutterBottom>Fine so far: {money(fineOf(loan))}</Typography>;
}

const LoanEdit = () => (
  <Edit transform={(loan) => ({ ...loan, note: loan.note?.trim() })}>
    <SimpleForm>
      <Fine />
      <DateInput source="due" validate={required()} />
      <TextInput source="note" multiline />
    </SimpleForm>
  </Edit>
);

function LoanCreate() {
  const notify = useNotify();
  const redirect = useRedirect();
  const onSuccess = ({ memberId, due }) => {
    notify(`Lent until ${due}`);
    redirect('show', 'members', memberId);
  };
  return (
    <Create transform={lent} mutationOptions={{ onSuccess }}>
      <SimpleForm>
        <ReferenceInput source="bookId" reference="books" filter={{ withdrawn: false }}>
          <SelectInput optionText={bookChoice} validate={required()} />
        </ReferenceInput>
        <ReferenceInput source="memberId" reference="members" filter={{ suspended: false }}>
          <AutocompleteInput filterToQuery={(words) => ({ q: words.trim() })} validate={required()} />
        </ReferenceInput>
        <DateInput source="due" defaultValue={addDays(TODAY, LOAN_DAYS)} validate={[required(), notPast]} />
      </SimpleForm>
    </Create>
  );
}

export const loans = { list: LoanList, edit: LoanEdit, create: LoanCreate };
