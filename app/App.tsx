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

function Page(): ReactNode {
  const route = useView((view) => view.route);
  if (route === 'sandbox' || route === 'lessons') return <Sandbox withLesson={route === 'lessons'} />;
  return (
    <main key={route} className={styles.page}>
      <Boundary name={route === 'parties' ? 'Two parties' : 'The benchmark'}>
        {route === 'parties' ? <PartiesView /> : <BenchmarkView />}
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
