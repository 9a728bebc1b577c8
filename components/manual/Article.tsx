import { Download } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import Markdown, { type Components } from 'react-markdown';
import { sampleFile } from '../../course/samples.ts';
import { app } from '../../state/app.ts';
import { notifyError } from '../../state/notices.ts';
import { Button } from '../ui/Button.tsx';
import { download } from '../ui/download.ts';
import styles from './Article.module.css';
import { CodeBlock } from './CodeBlock.tsx';
import { hashOfLink, type ManualPage, PLUGINS } from './pages.ts';

const SAMPLES = '../public/data/';

function SampleButton({ name }: { name: string }): ReactNode {
  const save = (): void =>
    void sampleFile(name)
      .then((bytes) => bytes && download(name, bytes))
      .catch((error: unknown) => notifyError(app, error));
  return (
    <Button size="sm" icon={Download} onClick={save}>
      {name}
    </Button>
  );
}

function componentsFor(page: ManualPage): Components {
  return {
    a({ href = '', children }) {
      const hash = hashOfLink(href, page);
      if (hash) return <a href={hash}>{children}</a>;
      if (href.startsWith(SAMPLES)) return <SampleButton name={href.slice(SAMPLES.length)} />;
      if (!href.startsWith('https://')) return children;
      return (
        <a href={href} target="_blank" rel="noopener noreferrer">
          {children}
        </a>
      );
    },
    pre({ node }) {
      const code = node?.children[0];
      if (code?.type !== 'element' || code.children[0]?.type !== 'text') return null;
      const language = String(code.properties.className).replace('language-', '');
      return <CodeBlock language={language} text={code.children[0].value} name={page.title} />;
    },
    table: ({ children }) => (
      // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- the keyboard scrolls it
      <div className={styles.table} tabIndex={0}>
        <table>{children}</table>
      </div>
    ),
  };
}

export const Article = memo(function Article({ page }: { page: ManualPage }): ReactNode {
  return (
    <article className={styles.article}>
      <Markdown remarkPlugins={PLUGINS} components={componentsFor(page)} skipHtml>
        {page.markdown}
      </Markdown>
    </article>
  );
});
