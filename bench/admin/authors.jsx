import {
  Create,
  Datagrid,
  Edit,
  FunctionField,
  List,
  NumberInput,
  ReferenceManyCount,
  ReferenceManyField,
  required,
  SearchInput,
  Show,
  SimpleForm,
  SimpleShowLayout,
  TextField,
  TextInput,
} from 'react-admin';

const plausibleYear = (year) => (year && year > 2025 ? 'Must not be in the future' : undefined);
const tidy = (author) => ({
  ...author,
  name: author.name
    .split(/\s+/)
    .filter((word) => word !== '')
    .join(' '),
});

const AuthorList = () => (
  <List filters={[<SearchInput key="q" source="q" alwaysOn />]} exporter={false}>
    <Datagrid>
      <TextField source="name" />
      <TextField source="born" />
      <ReferenceManyCount label="Books" reference="books" target="authorId" />
    </Datagrid>
  </List>
);

const AuthorShow = () => (
  <Show>
    <SimpleShowLayout>
      <FunctionField label="Author" render={({ name, born }) => (born ? `${name}, born ${born}` : name)} />
      <ReferenceManyField label="Books" reference="books" target="authorId">
        <Datagrid bulkActionButtons={false}>
          <TextField source="title" />
          <FunctionField label="First printed" render={({ editions }) => editions?.[0]?.year} />
        </Datagrid>
      </ReferenceManyField>
    </SimpleShowLayout>
  </Show>
);

const AuthorForm = () => (
  <SimpleForm>
    <TextInput source="name" validate={required()} />
    <NumberInput source="born" validate={plausibleYear} />
  </SimpleForm>
);

export const authors = {
  list: AuthorList,
  show: AuthorShow,
  edit: () => (
    <Edit transform={tidy} mutationMode="pessimistic">
      <AuthorForm />
    </Edit>
  ),
  create: () => (
    <Create transform={tidy} redirect={(resource, id) => `${resource}/${id}/show`}>
      <AuthorForm />
    </Create>
  ),
};
