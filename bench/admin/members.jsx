import { Card, CardContent, Dialog, DialogActions, DialogContent, DialogTitle } from '@mui/material';
import { useState } from 'react';
import {
  Button,
  Confirm,
  Create,
  Datagrid,
  Edit,
  EditButton,
  email,
  FilterList,
  FilterListItem,
  FilterLiveSearch,
  Form,
  FormDataConsumer,
  FunctionField,
  List,
  NumberInput,
  RadioButtonGroupInput,
  ReferenceField,
  ReferenceManyField,
  required,
  SaveButton,
  Show,
  SimpleForm,
  TabbedShowLayout,
  TextField,
  TextInput,
  TopToolbar,
  useRecordContext,
} from 'react-admin';
import { PLANS } from './data.js';
import { choicesOf, money, useChange } from './shared.jsx';

const lowerCase = (text) => text.toLowerCase();
const joining = (member) => ({ ...member, balance: 0, suspended: false });
const withoutStaleGuardian = (member) => ({ ...member, guardian: member.plan === 'Child' ? member.guardian : null });

const Filters = () => (
  <Card sx={{ order: -1, mr: 2, mt: 8, width: 200 }}>
    <CardContent>
      <FilterLiveSearch />
      <FilterList label="Plan" icon={null}>
        {PLANS.map((plan) => (
          <FilterListItem key={plan} label={plan} value={{ plan }} />
        ))}
      </FilterList>
      <FilterList label="Account" icon={null}>
        <FilterListItem label="Owes money" value={{ balance_gt: 0 }} />
        <FilterListItem label="Suspended" value={{ suspended: true }} />
      </FilterList>
    </CardContent>
  </Card>
);

const MemberList = () => (
  <List aside={<Filters />} exporter={false}>
    <Datagrid>
      <TextField source="name" />
      <TextField source="plan" />
      <FunctionField source="balance" render={({ balance }) => money(balance)} />
    </Datagrid>
  </List>
);

function PaymentDialog({ balance, onClose }) {
  const change = useChange();
  const withinBalance = (amount) => (amount > 0 && amount <= balance ? undefined : `Must be up to ${money(balance)}`);
  const pay = ({ amount }) => {
    change({ balance: balance - amount }, `${money(amount)} paid`);
    onClose();
  };
  return (
    <Dialog open onClose={onClose}>
      <DialogTitle>Take a payment</DialogTitle>
      <Form record={{}} onSubmit={pay}>
        <DialogContent>
          <NumberInput source="amount" validate={withinBalance} />
        </DialogContent>
        <DialogActions>
          <Button label="Cancel" onClick={onClose} />
          <SaveButton label="Pay" />
        </DialogActions>
      </Form>
    </Dialog>
  );
}

function MemberActions() {
  const member = useRecordContext();
  const change = useChange();
  const [dialog, setDialog] = useState();
  if (!member) return null;
  const close = () => setDialog(undefined);
  const suspend = () => {
    change({ suspended: true }, 'Member suspended');
    close();
  };
  return (
    <TopToolbar>
      {member.balance > 0 && <Button label="Take a payment" onClick={() => setDialog('payment')} />}
      {member.suspended ? (
        <Button label="Reinstate" onClick={() => change({ suspended: false }, 'Member reinstated')} />
      ) : (
        <Button label="Suspend" onClick={() => setDialog('suspension')} />
      )}
      <EditButton />
      {dialog === 'payment' && <PaymentDialog balance={member.balance} onClose={close} />}
      <Confirm
        isOpen={dialog === 'suspension'}
        title={`Suspend ${member.name}?`}
        content="They can borrow nothing until they are reinstated."
        onConfirm={suspend}
        onClose={close}
      />
    </TopToolbar>
  );
}

const MemberLoans = () => (
  <ReferenceManyField reference="loans" target="memberId">
    <Datagrid bulkActionButtons={false}>
      <ReferenceField source="bookId" reference="books" />
      <FunctionField label="Status" render={({ returned, due }) => (returned ? 'Returned' : `Due ${due}`)} />
    </Datagrid>
  </ReferenceManyField>
);

const MemberShow = () => (
  <Show actions={<MemberActions />}>
    <TabbedShowLayout>
      <TabbedShowLayout.Tab label="Details">
        <TextField source="name" />
        <TextField source="email" />
        <FunctionField
          label="Account"
          render={({ balance, suspended }) => `${suspended ? 'Suspended' : 'Active'}, owes ${money(balance)}`}
        />
      </TabbedShowLayout.Tab>
      <TabbedShowLayout.Tab label="Borrowed">
        <MemberLoans />
      </TabbedShowLayout.Tab>
    </TabbedShowLayout>
  </Show>
);

const GuardianInput = () => <TextInput source="guardian" validate={required()} />;

const MemberForm = () => (
  <SimpleForm>
    <TextInput source="name" validate={required()} />
    <TextInput source="email" parse={lowerCase} validate={[required(), email()]} />
    <RadioButtonGroupInput source="plan" choices={choicesOf(PLANS)} defaultValue="Adult" />
    <FormDataConsumer>{({ formData }) => formData.plan === 'Child' && <GuardianInput />}</FormDataConsumer>
  </SimpleForm>
);

export const members = {
  list: MemberList,
  show: MemberShow,
  edit: () => (
    <Edit transform={withoutStaleGuardian} redirect="show">
      <MemberForm />
    </Edit>
  ),
  create: () => (
    <Create transform={joining} redirect="show">
      <MemberForm />
    </Create>
  ),
};
