import type { ReactNode } from 'react';
import { LAYER_PLACES, modelObstacles, type ModelSummary } from '../../compiler/front/models/summary.ts';
import { classes } from '../ui/classes.ts';
import { Callout } from '../ui/display.tsx';
import styles from './intake.module.css';

export function LayerList({ model }: { model: ModelSummary }): ReactNode {
  return (
    <>
      {modelObstacles(model).map((text) => (
        <Callout key={text} tone="warning">
          {text}
        </Callout>
      ))}
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- the keyboard scrolls it */}
      <div className={classes(styles.scroller, styles.layers)} tabIndex={0}>
        <table className={styles.table} aria-label="Layers">
          <thead>
            <tr>
              {['Layer', 'Operator', 'Shape', 'Runs'].map((title) => (
                <th key={title} scope="col">
                  {title}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {model.layers.map(({ name, operator, shape, runs }, at) => (
              <tr key={at}>
                <td>
                  <span title={name}>{name}</span>
                </td>
                <td>{operator}</td>
                <td>{shape ? `[${shape.join(', ')}]` : '?'}</td>
                <td>{runs === 'no' ? <strong>{LAYER_PLACES[runs]}</strong> : LAYER_PLACES[runs]}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}
