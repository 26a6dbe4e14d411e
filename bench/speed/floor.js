// The smallest SDK server that answers from a Map: what a read costs with no store behind it.
import { readFileSync } from 'node:fs';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { ReadResourceRequestSchema } from '@modelcontextprotocol/sdk/types.js';

const texts = new Map(JSON.parse(readFileSync(process.argv[2], 'utf8')));
const server = new Server({ name: 'floor', version: '0' }, { capabilities: { resources: {} } });
server.setRequestHandler(ReadResourceRequestSchema, ({ params: { uri } }) => ({
  contents: [{ uri, mimeType: 'text/markdown', text: texts.get(uri) }],
}));
await server.connect(new StdioServerTransport());
