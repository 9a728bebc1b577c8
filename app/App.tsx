import { lazy, type ReactNode } from 'react';
import { FileDrop } from '../components/files/FileDrop.tsx';
import { Header } from '../components/header/Header.tsx';
import { Boundary } from '../components/ui/Boundary.tsx';
import { Notices } from '../components/ui/Notices.tsx';
import { useView } from '../state/app.ts';
import styles from './App.module.css';
import { Sandbox } from './Sandbox.tsx';

const PartiesView = lazy(async () => ({
  default: (await import('../components/parties/PartiesView.tsx')).PartiesView,
}));
const BenchmarkView = lazy(async () => ({
  default: (await import('../components/benchmark/BenchmarkView.tsx')).BenchmarkView,
}));
const ManualView = lazy(async () => ({
  default: (await import('../components/manual/ManualView.tsx')).ManualView,
}));
const DigitView = lazy(async () => ({
  default: (await import('../components/digit/DigitView.tsx')).DigitView,
}));

const VIEWS = {
  parties: { name: 'Two parties', View: PartiesView },
  benchmark: { name: 'The benchmark', View: BenchmarkView },
  manual: { name: 'The manual', View: ManualView },
  digit: { name: 'The drawing', View: DigitView },
};

function Page(): ReactNode {
  const route = useView((view) => view.route);
  if (route === 'sandbox' || route === 'lessons') return <Sandbox withLesson={route === 'lessons'} />;
  const { name, View } = VIEWS[route];
  return (
    <main key={route} className={styles.page}>
      <Boundary name={name}>
        <View />
      </Boundary>
    </main>
  );
}

export function App(): ReactNode {
  return (
    <div className={styles.app}>
      <Boundary name="The header" fallback={null}>
        <Header />
      </Boundary>
      <Boundary name="The page">
        <Page />
      </Boundary>
      <Boundary name="The file dialog" fallback={null}>
        <FileDrop />
      </Boundary>
      <Notices />
    </div>
  );
}
