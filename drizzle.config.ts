import { defineConfig } from 'drizzle-kit';
import { defaultDatabasePath } from './src/store/location.ts';

export default defineConfig({
  dialect: 'sqlite',
  schema: './src/store/schema.ts',
  out: './migrations',
  dbCredentials: { url: defaultDatabasePath() },
});
