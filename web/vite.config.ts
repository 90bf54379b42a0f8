import { defineConfig } from 'vite';

export default defineConfig({
  // Nothing is inlined, since the content security policy allows only files.
  build: {
    outDir: '../dist/web',
    emptyOutDir: true,
    assetsInlineLimit: 0,
    modulePreload: false,
    license: { fileName: 'licences.md' },
  },
  logLevel: 'warn',
});
