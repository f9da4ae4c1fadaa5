import { Typography } from '@mui/material';
import {
  ArrayInput,
  AutocompleteInput,
  BooleanInput,
  BulkDeleteButton,
  Button,
  Create,
  Datagrid,
  downloadCSV,
  Edit,
  FormDataConsumer,
  FunctionField,
  List,
  minValue,
  NumberField,
  NumberInput,
  ReferenceField,
  ReferenceInput,
  required,
  SearchInput,
  SelectInput,
  SimpleFormIterator,
  TabbedForm,
  TextField,
  TextInput,
  useCreate,
  useGetList,
  useListContext,
  useNotify,
  useRecordContext,
  useUpdateMany,
} from 'react-admin';
import { GENRES } from './data.js';
import { choicesOf, RowButton, useChange } from './shared.jsx';

const FILTERS = [
  <SearchInput key="q" source="q" alwaysOn />,
  <SelectInput key="genre" source="genre" choices={choicesOf(GENRES)} />,
  <BooleanInput key="withdrawn" source="withdrawn" />,
];

const exportBooks = (list) => downloadCSV(list.map(({ id, title }) => `${id},${title}`).join('\n'), 'books');
const yearsDiffer = (editions) => {
  const years = (editions ?? []).map((edition) => edition?.year);
  return new Set(years).size < years.length ? 'Two editions have the same year' : undefined;
};
const inOrder = (book) => ({ ...book, editions: book.editions?.toSorted((a, b) => a.year - b.year) });

function Availability() {
  const { id, copies } = useRecordContext();
  const change = useChange();
  const { total = 0 } = useGetList('loans', { filter: { bookId: id, returned: false } });
  return (
    <Typography>
      {total} of {copies} on loan{' '}
      <RowButton label="Add a copy" onClick={() => change({ copies: copies + 1 }, 'Copy added')} />
    </Typography>
  );
}

function BulkActions() {
  const { selectedIds: ids, onUnselectItems } = useListContext();
  const notify = useNotify();
  const [updateMany] = useUpdateMany();
  const onSuccess = () => {
    notify(`${ids.length} withdrawn`);
    onUnselectItems();
  };
  return (
    <>
      <Button label="Withdraw" onClick={() => updateMany('books', { ids, data: { withdrawn: true } }, { onSuccess })} />
      <BulkDeleteButton />
    </>
  );
}

const NoMatch = () => <Typography sx={{ p: 2 }}>No book matches.</Typography>;

const BookList = () => (
  <List filters={FILTERS} exporter={exportBooks}>
    <Datagrid expand={<Availability />} bulkActionButtons={<BulkActions />} empty={<NoMatch />}>
      <TextField source="title" />
      <ReferenceField source="authorId" reference="authors" link="show" />
      <TextField source="genre" />
      <NumberField source="copies" />
      <FunctionField label="Status" render={({ withdrawn }) => (withdrawn ? 'Withdrawn' : 'In stock')} />
    </Datagrid>
  </List>
);

function AuthorInput() {
  const [create] = useCreate();
  const addAuthor = (name) => create('authors', { data: { name } }, { returnPromise: true });
  return (
    <ReferenceInput source="authorId" reference="authors">
      <AutocompleteInput validate={required()} onCreate={addAuthor} />
    </ReferenceInput>
  );
}

const WithdrawalReason = () => <TextInput source="reason" validate={required()} />;

const BookForm = () => (
  <TabbedForm>
    <TabbedForm.Tab label="Book">
      <TextInput source="title" validate={required()} />
      <AuthorInput />
      <SelectInput source="genre" choices={choicesOf(GENRES)} />
    </TabbedForm.Tab>
    <TabbedForm.Tab label="Stock">
      <NumberInput source="copies" defaultValue={1} validate={minValue(0)} />
      <BooleanInput source="withdrawn" />
      <FormDataConsumer>{({ formData }) => formData.withdrawn && <WithdrawalReason />}</FormDataConsumer>
    </TabbedForm.Tab>
    <TabbedForm.Tab label="Editions">
      <ArrayInput source="editions" validate={yearsDiffer}>
        <SimpleFormIterator inline>
          <NumberInput source="year" validate={required()} />
          <NumberInput source="pages" />
        </SimpleFormIterator>
      </ArrayInput>
    </TabbedForm.Tab>
  </TabbedForm>
);

export const books = {
  list: BookList,
  edit: () => (
    <Edit transform={inOrder}>
      <BookForm />
    </Edit>
  ),
  create: () => (
    <Create transform={(book) => ({ ...inOrder(book), title: book.title.trim() })}>
      <BookForm />
    </Create>
  ),
};
