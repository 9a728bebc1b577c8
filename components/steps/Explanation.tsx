import type { ReactNode } from 'react';
import { explanations } from '../../editing/explanations.ts';
import type { DiagnosticCode } from '../../formats/common/diagnostic.ts';
import { hashOfCode } from '../../state/manual.ts';

export function Explanation({ code }: { code: DiagnosticCode }): ReactNode {
  const { title, what, cure } = explanations[code];
  return (
    <>
      <strong>{title}</strong>
      <p>{what}</p>
      <p>
        {cure} <a href={hashOfCode(code)}>In the manual</a>
      </p>
    </>
  );
}
