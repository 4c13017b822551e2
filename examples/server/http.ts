/** The HTTP side, for matchmaking and the arena's page. Every request gets an answer, whatever its method, path or length. */
import { createServer, type Server as HttpServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { matchMaker, Server } from '@colyseus/core';
import { MAX_MESSAGE_BYTES } from './intents';
import type { Site } from './site';

/** The methods that Colyseus answers. It leaves any other waiting for ever. */
const METHODS = ['GET', 'POST', 'OPTIONS'];
const ALLOW = METHODS.join(', ');
const REQUEST_MS = 10_000;

function refuse(response: ServerResponse, status: number, advice: string): void {
  // Closing the connection saves reading the rest of the body.
  const headers = { ...matchMaker.controller.DEFAULT_CORS_HEADERS, Connection: 'close' };
  response.writeHead(status, headers).end(advice);
}

export function createHttpServer(site?: Site): HttpServer {
  const limits = { requestTimeout: REQUEST_MS, connectionsCheckingInterval: 1000 };
  const http = createServer(limits, ({ method, url = '' }, response) => {
    const [type, body] = (method === 'GET' && site?.get(url.split('?')[0]!)) || [];
    if (body) response.writeHead(200, { 'Content-Type': `${type}; charset=utf-8`, Connection: 'close' }).end(body);
    else refuse(response, 404, 'Join the room "raid", "arena" or "fog" with a Colyseus client.');
  });
  // A client matchmakes now and then. A socket kept alive for it could time out just as it is used again.
  http.maxRequestsPerSocket = 1;
  // Node hands over the bare socket for CONNECT, with no listener for its errors.
  http.on('connect', (_, socket) => {
    socket.on('error', () => socket.destroy());
    socket.end(`HTTP/1.1 405 Method Not Allowed\r\nAllow: ${ALLOW}\r\nConnection: close\r\n\r\n`, () =>
      socket.destroy(),
    );
  });
  return http;
}

/** A Colyseus server that checks a matchmaking request before reading it. */
export class GuardedServer extends Server {
  protected override async handleMatchMakeRequest(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method = '', headers } = request;
    if (!METHODS.includes(method)) return refuse(response.setHeader('Allow', ALLOW), 405, 'Matchmake with POST.');
    // Colyseus would keep a body of any length in memory.
    if (headers['transfer-encoding']) return refuse(response, 411, 'Give a Content-Length.');
    if (Number(headers['content-length']) > MAX_MESSAGE_BYTES) {
      return refuse(response, 413, `A matchmaking request holds at most ${MAX_MESSAGE_BYTES} bytes.`);
    }
    return super.handleMatchMakeRequest(request, response);
  }
}
