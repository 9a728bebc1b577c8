import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { deferModels, deferReaders } from './scripts/build/defer-readers.ts';
import { hosted } from './scripts/build/hosted.ts';
import { Licenses } from './scripts/build/licenses.ts';
import { seal } from './scripts/build/seal.ts';
import { singleFile } from './scripts/build/single-file.ts';

// node-seal imports this only when it runs in Node.
const rolldownOptions = { external: ['module'] };

export default defineConfig(({ mode }) => {
  const licenses = new Licenses();
  const isSingleFile = mode === 'single-file';
  return {
    base: './',
    // The rest of public/ is imported by the code, so that it reaches the single file too.
    publicDir: 'public/icons',
    assetsInclude: ['**/public/data/*'],
    plugins: [
      react(),
      seal(),
      licenses.collect(),
      isSingleFile ? singleFile(licenses) : [hosted(licenses), deferModels()],
    ],
    worker: {
      format: 'es',
      plugins: () => [seal(), licenses.collect(), !isSingleFile && [deferReaders(), deferModels()]],
      rolldownOptions,
    },
    // Pre-bundling would stumble on the imports that node-seal makes only in Node.
    optimizeDeps: { exclude: ['node-seal'] },
    build: { target: 'es2023', chunkSizeWarningLimit: 5000, reportCompressedSize: false, rolldownOptions },
  };
});
