import { Button, Card, CardContent, Stack, Typography } from '@mui/material';
import { useState } from 'react';
import { Link, Title, useGetList } from 'react-admin';
import { TODAY } from './data.js';
import { fineOf } from './loans.jsx';
import { money } from './shared.jsx';

function Fines({ loans }) {
  return <Typography>Fines to collect: {money(loans.reduce((sum, loan) => sum + fineOf(loan), 0))}</Typography>;
}

export function Dashboard() {
  const { data: late = [] } = useGetList('loans', { filter: { returned: false, due_lt: TODAY } });
  const [showsFines, setShowsFines] = useState(false);
  return (
    <Card sx={{ mt: 2 }}>
      <Title title="Library" />
      <CardContent component={Stack} spacing={1} alignItems="start">
        <Typography variant="h5">{late.length} loans are overdue</Typography>
        {late.slice(0, 3).map(({ id, due }) => (
          <Link key={id} to={`/loans/${id}`}>
            Loan {id}, due {due}
          </Link>
        ))}
        <Button onClick={() => setShowsFines(!showsFines)}>{showsFines ? 'Hide fines' : 'Show fines'}</Button>
        {showsFines && <Fines loans={late} />}
      </CardContent>
    </Card>
  );
}
