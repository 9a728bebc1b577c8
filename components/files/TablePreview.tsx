import { Check, CircleAlert, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { counted, formatScalar, listed } from '../../formats/common/words.ts';
import { isNumeric } from '../../formats/tables/numbers.ts';
import type { ColumnPreview, SheetPreview } from '../../formats/tables/preview.ts';
import type { TableOptions } from '../../formats/tables/values.ts';
import { app } from '../../state/app.ts';
import { isWide, numericColumns } from '../../state/intake/samples.ts';
import { addColumn, addTable } from '../../state/intake/use.ts';
import type { Finding } from '../../workers/files/findings.ts';
import { Button } from '../ui/Button.tsx';
import { Badge, Callout } from '../ui/display.tsx';
import { Select } from '../ui/fields.tsx';
import styles from './intake.module.css';

interface ActionProps {
  column: ColumnPreview;
  /** The name that it has in the script, once it is there. */
  added: string | undefined;
  onAdd: () => void;
  onAsk: () => void;
}

function Added({ name }: { name: string }): ReactNode {
  return (
    <span role="status" className={styles.added}>
      <Badge tone="ok" icon={Check}>
        {name}
      </Badge>
    </span>
  );
}

function ColumnAction({
  column: { title, numbers, cells, needsDecimal, categories },
  added,
  onAdd,
  onAsk,
}: ActionProps): ReactNode {
  if (added !== undefined) return <Added name={added} />;
  if (numbers) {
    const range = `${counted(numbers.count, 'number')} from ${formatScalar(numbers.low)} to ${formatScalar(numbers.high)}`;
    return (
      <Button
        size="sm"
        variant="primary"
        icon={Plus}
        aria-label={`Add ${title}`}
        title={range}
        onClick={onAdd}
      >
        Add
      </Button>
    );
  }
  const label = needsDecimal ? 'Ambiguous' : !categories && /\d/.test(cells.join()) ? 'Problem' : 'Text';
  return (
    <Button
      size="sm"
      variant="ghost"
      className="muted"
      icon={label === 'Text' ? undefined : CircleAlert}
      aria-label={`${label}: ${title}`}
      onClick={onAsk}
    >
      {label}
    </Button>
  );
}

function WholeTable({ file, sheet }: { file: Finding; sheet: SheetPreview }): ReactNode {
  const [added, setAdded] = useState<string | null>(null);
  const columns = numericColumns(sheet);
  if (columns.length < 2) return null;
  if (added !== null) return <Added name={added} />;
  const which =
    columns.length < sheet.columns.length && !isWide(sheet)
      ? `the ${columns.length} columns of numbers as one table`
      : 'the whole table';
  const skips = columns.some(({ missingRows }) => missingRows > 0);
  return (
    <Button
      size="sm"
      icon={Plus}
      title={skips ? 'Rows with a missing value are left out' : undefined}
      onClick={() => setAdded(addTable(app, file, sheet))}
    >
      Add {which}
    </Button>
  );
}

function Categories({
  title,
  names,
  onAdd,
}: {
  title: string;
  names: readonly string[];
  onAdd: (isSecret: boolean) => void;
}): ReactNode {
  const buttons = [true, false].map((isSecret) => (
    <Button key={String(isSecret)} size="sm" onClick={() => onAdd(isSecret)}>
      Add it {isSecret ? 'encrypted' : 'in the clear'}
    </Button>
  ));
  return (
    <Callout role="status" actions={buttons}>
      {title} has {counted(names.length, 'text')}, which will be numbered from 0:{' '}
      {listed([...names], 'and', 5)}. Totals by group, with <code>group_sum</code>, are far cheaper if the
      server may see this column.
    </Callout>
  );
}

const MARKS = [
  ['.', 'The point is the decimal mark'],
  [',', 'The comma is the decimal mark'],
] as const;

export function TablePreview({ file, sheets }: { file: Finding; sheets: SheetPreview[] }): ReactNode {
  const [shown, setShown] = useState('0');
  const [added, setAdded] = useState<ReadonlyMap<ColumnPreview, string>>(new Map());
  const [asked, setAsked] = useState<ColumnPreview | null>(null);
  const sheet = sheets[Number(shown)];
  if (!sheet) return null;
  const { columns, rowNumbers, rowCount } = sheet;

  function add(column: ColumnPreview, options: TableOptions = {}, isSecret = true): void {
    setAdded(
      new Map(added).set(column, addColumn(app, file, column.title, column.header, options, isSecret)),
    );
    setAsked(null);
  }

  const marks =
    asked?.needsDecimal &&
    MARKS.map(([mark, label]) => (
      <Button key={mark} size="sm" onClick={() => add(asked, { decimal: mark })}>
        {label}
      </Button>
    ));

  const skip = asked !== null && asked.missingRows > 0 && (
    <Button size="sm" onClick={() => add(asked, { missing: 'skip' })}>
      Add it without these rows
    </Button>
  );
  const numberAsTitle = columns.find(({ title }) => isNumeric(title));

  return (
    <>
      {sheets.length > 1 && (
        <Select
          aria-label="Sheet"
          value={shown}
          options={sheets.map(({ name }, at) => ({ value: String(at), label: `Sheet: ${name}` }))}
          onChange={setShown}
        />
      )}
      <div className={styles.scroller}>
        <table className={styles.table} aria-label={`The first rows of ${file.name}`}>
          <thead>
            <tr>
              {columns.map((column, at) => (
                <th key={at} scope="col" data-numeric={column.numbers !== null}>
                  <span title={column.title}>{column.title}</span>
                  <ColumnAction
                    column={column}
                    added={added.get(column)}
                    onAdd={() => add(column)}
                    onAsk={() => setAsked(column)}
                  />
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rowNumbers.map((number, row) => (
              <tr key={number}>
                {columns.map(({ cells, numbers }, at) => (
                  <td key={at} data-numeric={numbers !== null}>
                    <span>{cells[row]}</span>
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <div className={styles.foot}>
        <p className={styles.detail}>
          {rowCount > rowNumbers.length && `and ${counted(rowCount - rowNumbers.length, 'more row')}`}
        </p>
        <WholeTable key={shown} file={file} sheet={sheet} />
      </div>
      {numberAsTitle && (
        <Callout tone="warning">
          The first row is read as the header, so {numberAsTitle.title} is a column's name and not one of its
          values. If the table has no header, add a first line that names the columns.
        </Callout>
      )}
      {asked &&
        (asked.categories && !marks && !skip ? (
          <Categories
            title={asked.title}
            names={asked.categories}
            onAdd={(isSecret) => add(asked, { categories: asked.categories }, isSecret)}
          />
        ) : (
          <Callout tone="warning" role="alert" actions={marks || skip}>
            {asked.problem}
          </Callout>
        ))}
    </>
  );
}
